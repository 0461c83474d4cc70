import { constantColumn, rowsWhere } from '@deltawright/columnar';
import { type Action, differenceOf, type Snapshot } from '@deltawright/core';
import { CHANGE_TYPE, type FileRows, toCdc } from '@deltawright/files';
import type { WriteContext } from '../write-context.ts';
import { DELETED, filterHits, UPDATED } from './hits.ts';
import type { Ledger, Output } from './ledger.ts';

export type ChangeType = 'insert' | 'delete' | 'update_preimage' | 'update_postimage';
export type ChangedRows = Partial<Record<ChangeType, readonly FileRows[]>>;

/** Copies the rows into change files. A commit that has any must cover all of its changes with them. */
export async function writeChangeFiles(
  context: WriteContext,
  snapshot: Snapshot,
  changed: ChangedRows,
): Promise<Action[]> {
  const columns = snapshot.schema.fields.map(({ name }) => name);
  const written = await context.writeFiles(
    snapshot,
    async (write) => {
      for (const [type, rows] of Object.entries(changed)) {
        for await (const { batch } of context.files.readRows(snapshot, rows, columns, context.request)) {
          const types = constantColumn({ kind: 'string' }, type, batch.length);
          await write({ length: batch.length, columns: new Map([...batch.columns, [CHANGE_TYPE, types]]) });
        }
      }
    },
    { changeData: true },
  );
  return written.map(({ file }) => ({ cdc: toCdc(file) }));
}

/** A ledger's change files. They are written again only if its rows have changed, not if they were merely rebased. */
export class ChangeFeed {
  readonly #context: WriteContext;
  readonly #ledger: Ledger;
  #written?: { readonly from: ReadonlySet<object>; readonly actions: Action[] };

  constructor(context: WriteContext, ledger: Ledger) {
    this.#context = context;
    this.#ledger = ledger;
  }

  async actions(snapshot: Snapshot): Promise<Action[]> {
    if (!snapshot.properties.changeDataFeed) return [];
    const ledger = this.#ledger;
    const changed = [...ledger.matched.values()].filter(({ file }) => ledger.changesRowsOf(file));
    // Readers derive the feed of whole files from the adds and removes.
    if (changed.length === 0 && ledger.outputs.every(({ dropped }) => dropped.length === 0)) return [];

    const from = new Set([...changed.map(({ effects }) => effects), ...ledger.outputs, ...ledger.wholeFiles.values()]);
    const earlier = this.#written;
    if (earlier?.from.size === from.size && [...from].every((entry) => earlier.from.has(entry))) return earlier.actions;
    const withEffect = (effect: number) => changed.map((hits) => filterHits(hits, (i) => hits.effects[i] === effect));
    const actions = await writeChangeFiles(this.#context, snapshot, {
      delete: [...withEffect(DELETED), ...ledger.wholeFiles.values()],
      update_preimage: withEffect(UPDATED),
      update_postimage: ledger.outputs.map((output) => liveRows(output, true)),
      insert: ledger.outputs.map((output) => liveRows(output, false)),
    });
    this.#written = { from, actions };
    return actions;
  }
}

function liveRows({ file, rowCount, tags, dropped }: Output, areUpdates: boolean): FileRows {
  const isUpdate = (row: number) => tags !== undefined && tags[row] >= 0;
  return {
    file,
    positions: differenceOf(
      rowsWhere(rowCount, (row) => isUpdate(row) === areUpdates),
      dropped,
    ),
  };
}
