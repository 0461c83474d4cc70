// The commands that write the rows of files.
import {
  type CommitOptions,
  DeltaTable,
  type MergeBuilder,
  type RowSource,
  type SchemaSpec,
  type WriteResult,
} from '@deltawright/deltawright';
import { hasCode, untilAborted } from '@deltawright/schema';
import type { Context } from '../context.ts';
import { DryRunStore } from '../dry-run-store.ts';
import { usageError } from '../failures.ts';
import { type Input, type InputFlags, type LoadOptions, openInput } from '../input/index.ts';
import type { Clause } from '../merge-clauses.ts';
import { counted } from '../output/words.ts';
import { createTable, type LayoutFlags } from './create.ts';
import { expressions } from './expressions.ts';
import { runWrite, type WriteFlags, type Writing } from './write.ts';

interface LoadFlags extends WriteFlags, LayoutFlags, InputFlags {
  readonly create?: boolean;
  readonly mergeSchema?: boolean;
  readonly latestBy?: string[];
}

type Write = (
  table: DeltaTable,
  rows: RowSource,
  options: CommitOptions & LoadOptions & { mergeSchema?: boolean },
) => Promise<WriteResult>;

interface Load {
  readonly label: string;
  readonly write: Write;
  /** The write may use fields that are not columns. */
  readonly extraFields?: boolean;
}

type Merge = MergeBuilder<Record<string, unknown>, WriteResult>;

/** No list of column names has an equals sign, or names the target or source. */
const IS_CONDITION = /=|\b[st]\./i;

export function append(context: Context, location: string, files: string[], flags: LoadFlags) {
  const write: Write = (table, rows, options) => table.append(rows, options);
  return load(context, location, files, flags, { label: 'Appending', write });
}

export function upsert(context: Context, location: string, files: string[], flags: LoadFlags & { on: string[] }) {
  const write: Write = (table, rows, options) =>
    table.upsert(rows, { on: flags.on, latestBy: flags.latestBy, ...options });
  return load(context, location, files, flags, { label: 'Upserting', write });
}

export function merge(
  context: Context,
  location: string,
  files: string[],
  flags: LoadFlags & { on: string; clauses: readonly Clause[] },
) {
  const { clauses, latestBy } = flags;
  if (clauses.length === 0) {
    throw usageError(
      'Give a clause, such as --when-matched-update or --when-not-matched-insert. For both, use upsert.',
    );
  }
  if (flags.rejects !== undefined && clauses.some(({ kind }) => kind.includes('by-source'))) {
    throw usageError(
      'With --rejects, a by-source clause would take each rejected row for one that the files lack, and change or ' +
        'delete it in the table. Correct the rows first: --dry-run with --rejects, and without that clause, lists them.',
    );
  }
  const on = IS_CONDITION.test(flags.on) ? flags.on : flags.on.split(',').map((name) => name.trim());
  const write: Write = async (table, rows, options) =>
    clauses.reduce(withClause, table.merge(rows, { on, latestBy, ...options }) as Merge).execute();
  return load(context, location, files, flags, { label: 'Merging', write, extraFields: true });
}

function withClause(merge: Merge, { kind, where, set }: Clause): Merge {
  const only = where === undefined ? {} : { where };
  const values = set && expressions(set);
  switch (kind) {
    case 'when-matched-update':
      return values ? merge.whenMatchedUpdate({ ...only, set: values }) : merge.whenMatchedUpdateAll(only);
    case 'when-matched-delete':
      return merge.whenMatchedDelete(only);
    case 'when-not-matched-insert':
      return values ? merge.whenNotMatchedInsert({ ...only, values }) : merge.whenNotMatchedInsertAll(only);
    case 'when-not-matched-by-source-update':
      if (!values) throw usageError(`--${kind} needs a --set after it.`);
      return merge.whenNotMatchedBySourceUpdate({ ...only, set: values });
    case 'when-not-matched-by-source-delete':
      return merge.whenNotMatchedBySourceDelete(only);
  }
}

async function load(context: Context, location: string, files: string[], flags: LoadFlags, how: Load): Promise<void> {
  const { terminal } = context;
  const { mergeSchema } = flags;
  if (!flags.create && (flags.partitionBy || flags.clusterBy || flags.property)) {
    throw usageError('--partition-by, --cluster-by and --property describe a new table. Pass --create too.');
  }

  await runWrite(context, location, how.label, flags, async (writing) => {
    const existing = await findTable(writing, flags);
    const input: Input = await openInput(files, {
      ...flags,
      stdin: files.includes('-') ? context.stdin() : undefined,
      onProgress: (bytes) => writing.progress.onRead(bytes, input.totalBytes),
      onNotice: (message) => terminal.warn(message),
    });
    try {
      const { table, created } = existing
        ? { table: existing, created: false }
        : await createFor(writing, flags, await untilAborted(input.inferSchema(), context.signal), how.write);
      if (created && !flags.dryRun) {
        context.aftermath =
          'The table was created, but no row was committed. To redefine it, use `deltawright create --replace`.';
      }
      const { schema } = await table.describe({ signal: context.signal });
      const result = await input.load(
        { schema, extraFields: how.extraFields || mergeSchema },
        async (rows, options) => {
          const written = await how.write(table, rows, { ...writing.commit, ...options, mergeSchema });
          if (written.committed && !flags.dryRun) context.aftermath = `Version ${written.version} was committed.`;
          return written;
        },
      );
      const { rowsRead, rowsRejected } = input;
      const columns = Object.entries(schema).map((column) => column.join(' '));
      const notes = [
        created && `${flags.dryRun ? 'Would create' : 'Created'} ${table.url} with: ${columns.join(', ')}`,
        rowsRejected > 0 && `Rejected ${counted(rowsRejected, 'row')}: see ${flags.rejects}`,
      ].filter((note) => note !== false);
      return { table, result, notes, extra: { rowsRead, rowsRejected, created, ...(created && { schema }) } };
    } finally {
      // The write may have been committed, and must not then be reported as failed.
      await input.close().catch((error) => terminal.warn(`warning: ${error.message}`));
    }
  });
}

async function findTable({ location, access }: Writing, { create }: LoadFlags): Promise<DeltaTable | undefined> {
  try {
    return await DeltaTable.open(location, access);
  } catch (error) {
    if (create && hasCode(error, 'DELTA_TABLE_NOT_FOUND')) return undefined;
    throw error;
  }
}

/** Rehearses the write with no rows first, so that a mistyped key or condition leaves no empty table behind. */
async function createFor(writing: Writing, flags: LoadFlags, schema: SchemaSpec, write: Write) {
  const { location, access, commit } = writing;
  try {
    await DryRunStore.over(access.storage, async (storage) => {
      const { table } = await createTable({ ...writing, access: { ...access, storage, autoCompact: false } }, flags, {
        schema,
      });
      await write(table, [], { signal: commit.signal });
    });
    return { table: (await createTable(writing, flags, { schema })).table, created: true };
  } catch (error) {
    if (!hasCode(error, 'DELTA_TABLE_EXISTS')) throw error;
    // Another loader was quicker, and its types stand.
    return { table: await DeltaTable.open(location, access), created: false };
  }
}
