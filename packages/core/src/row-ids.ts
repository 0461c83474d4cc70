import { DeltaError } from '@deltawright/schema';
import { type Action, type AddFile, pathKey, type RemoveFile } from './actions.ts';
import { physicalRowCount } from './file-bounds.ts';
import { valueAt } from './json.ts';
import type { Snapshot } from './snapshot.ts';

const DOMAIN = 'delta.rowTracking';

export function hasRowIds(file: AddFile | RemoveFile): boolean {
  return file.baseRowId !== undefined && file.defaultRowCommitVersion !== undefined;
}

/** Gives fresh row ids to the new files of the commit after `base`. A file that already has ids keeps them. */
export function withRowIds(base: Snapshot | undefined, actions: readonly Action[]): Action[] {
  const version = (base?.version ?? -1) + 1;
  const oldMark = highWaterMark(base);
  let mark = oldMark;
  // Another writer may have given the file its ids since our operation read it.
  const inherit = <File extends AddFile | RemoveFile>(file: File): File => {
    const live = hasRowIds(file) ? undefined : base?.files.get(pathKey(file));
    if (!live) return file;
    const baseRowId = file.baseRowId ?? live.baseRowId;
    return {
      ...file,
      baseRowId,
      defaultRowCommitVersion: file.defaultRowCommitVersion ?? live.defaultRowCommitVersion,
    };
  };
  const numbered = actions.map((action): Action => {
    if ('remove' in action) return { remove: inherit(action.remove) };
    if (!('add' in action)) return action;
    const add = inherit(action.add);
    const { baseRowId = mark + 1, defaultRowCommitVersion = version } = add;
    if (add.baseRowId === undefined) mark += rowCountOf(add);
    return { add: { ...add, baseRowId, defaultRowCommitVersion } };
  });
  if (mark === oldMark) return numbered;
  if (!Number.isSafeInteger(mark)) {
    throw new DeltaError('DELTA_LIMIT_EXCEEDED', "The table's row ids would pass 2^53. Write with another engine.");
  }
  const configuration = JSON.stringify({ rowIdHighWaterMark: mark });
  return [...numbered, { domainMetadata: { domain: DOMAIN, configuration, removed: false } }];
}

function rowCountOf(add: AddFile): number {
  const count = physicalRowCount(add);
  if (count !== undefined) return count;
  throw new DeltaError(
    'DELTA_INVALID_ARGUMENT',
    `Row tracking needs the row count of every file, and the log has none for ${add.path}. ` +
      'Rewrite that file first, with optimize() for example.',
  );
}

function highWaterMark(base: Snapshot | undefined): number {
  const domain = base?.domain(DOMAIN);
  if (!domain) return -1;
  let mark: unknown;
  try {
    mark = valueAt(JSON.parse(domain.configuration), ['rowIdHighWaterMark']);
  } catch {
    mark = undefined;
  }
  if (Number.isInteger(mark)) return mark as number;
  const message = `The table's ${DOMAIN} domain has no high-water mark. Restore its _delta_log from a backup.`;
  throw new DeltaError('DELTA_CORRUPT_TABLE', message);
}
