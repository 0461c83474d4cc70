import { type Action, checkReadable, defineTable, removalOf, Snapshot } from '@deltawright/core';
import {
  Claims,
  checkNotAppendOnly,
  commitInfoAction,
  commitPlan,
  DEFAULT_TIMEOUT_MS,
  type Description,
  NO_ROWS,
  ProtocolChangedError,
  WriteContext,
  wholeTableChange,
} from '@deltawright/rebase';
import { DeltaError, parseSchema } from '@deltawright/schema';
import { checkOptions, invalidArgument } from './check-options.ts';
import { type Connection, Handle } from './handle.ts';
import { checkHasColumns } from './open.ts';
import type { CreateOptions } from './options.ts';
import { RowRules } from './rules/row-rules.ts';

const OPTIONS = [
  'storage',
  'partitionBy',
  'clusterBy',
  'constraints',
  'generated',
  'defaults',
  'identity',
  'properties',
  'name',
  'description',
  'ifNotExists',
  'replace',
  'autoCompact',
  'signal',
  'timeoutMs',
  'onConflict',
  'userMetadata',
  'onEvent',
] as const;

export async function createTable(connection: Connection, options: CreateOptions): Promise<Handle> {
  checkOptions('create', options, OPTIONS, ['schema']);
  const { partitionBy, ifNotExists, replace, signal } = options;
  if (ifNotExists && replace) throw invalidArgument('Give ifNotExists or replace, not both.');
  const schema = parseSchema(options.schema);
  const handle = new Handle(connection);
  const { log, runtime } = handle;
  const context = new WriteContext(handle, options);
  const define = (replaces?: Snapshot): Action[] => {
    const identity = { id: runtime.uuid(), uuid: () => runtime.uuid(), nowMs: runtime.now(), replaces };
    const { actions } = defineTable({ ...options, schema, ...identity });
    RowRules.checkNew(Snapshot.fromCommits([{ version: 0, actions }]), identity.nowMs);
    return actions;
  };
  const describe = (operation: string): Description => ({
    operation,
    parameters: { partitionBy: JSON.stringify(partitionBy ?? []) },
  });

  const definition = define();
  let existing = await log.latest({ signal });
  if (!existing) {
    const info = commitInfoAction(describe('CREATE TABLE'), options, { isBlindAppend: true });
    const deadlineMs = runtime.now() + (options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
    const { won, snapshot } = await log.commit(undefined, [info, ...definition], { signal, deadlineMs });
    if (won) {
      context.emit({ type: 'committed', version: 0, attempts: 1 });
      return handle;
    }
    context.emit({ type: 'lost-race', attempt: 1, version: 0 });
    if (context.failsOnConflict) throw new ProtocolChangedError({ winningVersion: 0 });
    existing = snapshot;
  }

  if (replace) {
    const plan = {
      async prepare(snapshot: Snapshot) {
        checkNotAppendOnly(snapshot);
        const removal = { nowMs: runtime.now(), dataChange: true };
        const removes = Array.from(snapshot.files.values(), (file) => ({ remove: removalOf(file, removal) }));
        return wholeTableChange(context, { actions: [...define(snapshot), ...removes], counts: NO_ROWS });
      },
      describe: () => describe('CREATE OR REPLACE TABLE'),
    };
    await commitPlan(context, { plan, claims: Claims.of({}), snapshot: existing });
  } else if (ifNotExists) {
    checkReadable(existing);
    checkHasColumns(existing, schema);
  } else {
    throw new DeltaError(
      'DELTA_TABLE_EXISTS',
      `There is already a Delta table at ${handle.store.url}. Open it, or pass ifNotExists or replace.`,
    );
  }
  return handle;
}
