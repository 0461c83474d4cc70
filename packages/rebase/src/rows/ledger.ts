import { rowsWhere } from '@deltawright/columnar';
import { type AddFile, pathKey, unionOf } from '@deltawright/core';
import type { FileMatch, WrittenFile } from '@deltawright/files';
import type { RowCounts } from '../options.ts';
import { DELETED, filterHits, type Hits, insertTag, mergeHits, nonEmpty, UPDATED } from './hits.ts';

/** A file that the change adds. Its tags tell each row's unit: see `insertTag`. */
export interface Output extends WrittenFile {
  /** Positions of rows that have been computed again since, and so must not count. */
  readonly dropped: Uint32Array;
}

/** What a pending change has matched and written. Entries are replaced, never edited, so their identity is a version. */
export class Ledger {
  /** By path key. Each names its file as the change's snapshot has it. */
  readonly matched = new Map<string, Hits>();
  /** Files whose every live row is deleted. They get positions only if a winner touches them. */
  readonly wholeFiles = new Map<string, FileMatch>();
  outputs: Output[] = [];

  record(hits: Hits): void {
    if (hits.positions.length === 0) return;
    const key = pathKey(hits.file);
    const earlier = this.matched.get(key);
    this.matched.set(key, earlier ? mergeHits(earlier, hits) : hits);
  }

  /** Puts `hits` in the place of all that was matched in its file. */
  replace(hits: Hits): void {
    this.matched.delete(pathKey(hits.file));
    this.record(hits);
  }

  addOutputs(files: readonly WrittenFile[]): void {
    for (const file of files) this.outputs.push({ ...file, dropped: new Uint32Array(0) });
  }

  /** Forgets the flagged units: drops their output, and returns their matched rows. */
  withdraw(flagged: Uint8Array): Hits[] {
    const isFlagged = (unit: number) => unit >= 0 && flagged[unit] === 1;
    const withdrawn = nonEmpty(
      [...this.matched.values()].map((hits) => filterHits(hits, (i) => isFlagged(hits.units[i]))),
    );
    for (const { file } of withdrawn) {
      const hits = this.matched.get(pathKey(file)) as Hits;
      this.replace(filterHits(hits, (i) => !isFlagged(hits.units[i])));
    }
    this.outputs = this.outputs
      .map((output) => {
        const { tags } = output;
        const dropped =
          tags &&
          unionOf(
            output.dropped,
            rowsWhere(tags.length, (row) => isFlagged(tags[row] >= 0 ? tags[row] : insertTag(tags[row]))),
          );
        return dropped && dropped.length > output.dropped.length ? { ...output, dropped } : output;
      })
      .filter((output) => output.dropped.length < output.rowCount);
    return withdrawn;
  }

  changesRowsOf(file: AddFile): boolean {
    const key = pathKey(file);
    return this.wholeFiles.has(key) || (this.matched.get(key)?.effects.some(Boolean) ?? false);
  }

  counts(): RowCounts {
    let rowsUpdated = 0;
    let rowsDeleted = 0;
    for (const { effects } of this.matched.values()) {
      for (let i = 0; i < effects.length; i++) {
        if (effects[i] === UPDATED) rowsUpdated++;
        else if (effects[i] === DELETED) rowsDeleted++;
      }
    }
    for (const { count } of this.wholeFiles.values()) rowsDeleted += count;
    const written = this.outputs.reduce((total, output) => total + output.rowCount - output.dropped.length, 0);
    return { rowsInserted: written - rowsUpdated, rowsUpdated, rowsDeleted };
  }
}
