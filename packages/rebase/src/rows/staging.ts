import {
  type Action,
  type AddFile,
  complementOf,
  differenceOf,
  removalOf,
  type Snapshot,
  unionOf,
  withVector,
} from '@deltawright/core';
import type { WrittenFile } from '@deltawright/files';
import { DeltaError } from '@deltawright/schema';
import pMap from 'p-map';
import type { WriteContext } from '../write-context.ts';
import { FILES_AT_ONCE, filterHits, type Hits, UNCHANGED } from './hits.ts';
import type { Ledger, Output } from './ledger.ts';
import { storedColumns } from './stored-columns.ts';

const REWRITES_AT_ONCE = 4;

/** A file, and all the positions that its next vector must hold. */
export interface Masking {
  readonly file: AddFile;
  readonly rowCount: number;
  readonly deleted: Uint32Array;
}

/** Gives each file its vector, with one upload. A file with no row left gives none. */
export async function maskFiles(
  context: WriteContext,
  maskings: readonly Masking[],
  dataChange: boolean,
): Promise<AddFile[][]> {
  const partial = maskings.filter(({ deleted, rowCount }) => deleted.length > 0 && deleted.length < rowCount);
  const vectors = await context.writeVectors(partial.map(({ deleted }) => deleted));
  let next = 0;
  return maskings.map(({ file, deleted, rowCount }) => {
    if (deleted.length === 0) return [file];
    return deleted.length < rowCount ? [withVector(file, vectors[next++], rowCount, dataChange)] : [];
  });
}

export function checkNotAppendOnly(snapshot: Snapshot): void {
  if (snapshot.properties.appendOnly) {
    throw new DeltaError(
      'DELTA_APPEND_ONLY',
      'The table is append-only (delta.appendOnly), and this write would change or delete rows. Nothing was committed.',
    );
  }
}

/** Turns a ledger into actions. Between attempts it uploads again only for the entries that have changed. */
export class Staging {
  readonly #context: WriteContext;
  readonly #ledger: Ledger;
  /** The files that stand for a ledger entry: what is left of a matched file, or of an output. */
  readonly #remains = new WeakMap<Hits | Output, AddFile[]>();

  constructor(context: WriteContext, ledger: Ledger) {
    this.#context = context;
    this.#ledger = ledger;
  }

  /** `uploading` is the ledger's newest output, which needs no vector and so can still be on its way. */
  async actions(snapshot: Snapshot, uploading?: Promise<void>): Promise<Action[]> {
    const ledger = this.#ledger;
    const changed = [...ledger.matched.values()].filter(({ file }) => ledger.changesRowsOf(file));
    const removed = [...changed, ...ledger.wholeFiles.values()];
    if (removed.length > 0) checkNotAppendOnly(snapshot);

    const staleHits = changed.filter((hits) => !this.#remains.has(hits));
    const staleOutputs = ledger.outputs.filter((output) => output.dropped.length > 0 && !this.#remains.has(output));
    await Promise.all([
      uploading,
      snapshot.properties.deletionVectors
        ? this.#mask(staleHits, staleOutputs)
        : this.#rewrite(snapshot, staleHits, staleOutputs),
    ]);

    const removal = { nowMs: this.#context.now(), dataChange: true };
    const added = [...changed, ...ledger.outputs].flatMap((entry) => this.#remains.get(entry) ?? [entry.file]);
    return [...removed.map(({ file }) => ({ remove: removalOf(file, removal) })), ...added.map((add) => ({ add }))];
  }

  async #mask(matched: readonly Hits[], outputs: readonly Output[]): Promise<void> {
    const { files, request } = this.#context;
    const ofMatched = async (hits: Hits): Promise<Masking> => {
      const { file } = hits;
      const [earlier, rowCount] = await Promise.all([files.deletedRows(file, request), files.rowCount(file, request)]);
      return { file, rowCount, deleted: unionOf(earlier, changedPositions(hits)) };
    };
    const maskings = [
      ...(await pMap(matched, ofMatched, { concurrency: FILES_AT_ONCE })),
      ...outputs.map(({ file, rowCount, dropped }) => ({ file, rowCount, deleted: dropped })),
    ];
    const remains = await maskFiles(this.#context, maskings, true);
    for (const [index, entry] of [...matched, ...outputs].entries()) this.#remains.set(entry, remains[index]);
  }

  async #rewrite(snapshot: Snapshot, matched: readonly Hits[], outputs: readonly Output[]): Promise<void> {
    const { files, request } = this.#context;
    const rewriteMatched = async (hits: Hits) => {
      const survivors = differenceOf(await files.livePositions(hits.file, request), changedPositions(hits));
      const copies = await this.#copy(snapshot, hits.file, survivors);
      this.#remains.set(
        hits,
        copies.map(({ file }) => file),
      );
    };
    const rewriteOutput = async (output: Output) => {
      const copies = await this.#copy(
        snapshot,
        output.file,
        complementOf(output.dropped, output.rowCount),
        output.tags,
      );
      this.#ledger.outputs = this.#ledger.outputs.filter((each) => each !== output);
      this.#ledger.addOutputs(copies);
    };
    await Promise.all([
      pMap(matched, rewriteMatched, { concurrency: REWRITES_AT_ONCE }),
      pMap(outputs, rewriteOutput, { concurrency: REWRITES_AT_ONCE }),
    ]);
  }

  async #copy(snapshot: Snapshot, file: AddFile, positions: Uint32Array, tags?: Int32Array): Promise<WrittenFile[]> {
    if (positions.length === 0) return [];
    const { files, request } = this.#context;
    const columns = storedColumns(snapshot);
    return this.#context.writeFiles(snapshot, async (write) => {
      for await (const rows of files.readRows(snapshot, [{ file, positions }], columns, request)) {
        await write(rows.batch, tags && Int32Array.from(rows.positions, (position) => tags[position]));
      }
    });
  }
}

function changedPositions(hits: Hits): Uint32Array {
  return filterHits(hits, (i) => hits.effects[i] !== UNCHANGED).positions;
}
