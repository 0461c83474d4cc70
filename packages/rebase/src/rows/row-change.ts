import { rowRange, rowsWhere } from '@deltawright/columnar';
import { pathKey, type Snapshot } from '@deltawright/core';
import type { FileMatch, WrittenFile } from '@deltawright/files';
import { sameType } from '@deltawright/schema';
import type { PendingChange, Rebased, StagedChange } from '../pending-change.ts';
import type { Winners } from '../winners.ts';
import type { WriteContext } from '../write-context.ts';
import { ChangeFeed } from './change-feed.ts';
import { allRows, findRows } from './find.ts';
import { allHitsOf, DELETED, filterHits, type Hits, mergeHits, NO_UNIT, nonEmpty, UNCHANGED } from './hits.ts';
import { Ledger } from './ledger.ts';
import type { Traffic } from './pairing.ts';
import { Replacements } from './replacements.ts';
import type { RowOperation } from './row-operation.ts';
import { RowTracker } from './row-tracker.ts';
import { Staging } from './staging.ts';

/** Files that a change adds whatever it reads. */
export interface FixedFiles {
  readonly files: readonly WrittenFile[];
  readonly startedMs: number;
}

/** The pending change of an operation on rows. After a lost race it computes again only the units that were hit. */
export class RowChange implements PendingChange {
  readonly isBlindAppend = false;
  readonly startedMs: number;
  readonly #context: WriteContext;
  readonly #operation: RowOperation;
  /** The snapshot whose schema the operation is bound to. */
  readonly #origin: Snapshot;
  readonly #keyCount: number;
  readonly #ledger = new Ledger();
  readonly #tracker: RowTracker;
  readonly #staging: Staging;
  readonly #feed: ChangeFeed;
  #unitCount: number;
  #uploading?: Promise<void>;

  private constructor(context: WriteContext, snapshot: Snapshot, operation: RowOperation, fixed?: FixedFiles) {
    const { read, inputColumns } = operation;
    this.startedMs = fixed?.startedMs ?? context.now();
    this.#context = context;
    this.#operation = operation;
    this.#origin = snapshot;
    this.#keyCount = read.keys?.index.size ?? 0;
    this.#unitCount = this.#keyCount;
    this.#tracker = new RowTracker(context, this.#ledger, { reads: [read], keyCount: this.#keyCount, inputColumns });
    this.#staging = new Staging(context, this.#ledger);
    this.#feed = new ChangeFeed(context, this.#ledger);
    this.#ledger.addOutputs(fixed?.files ?? []);
  }

  static async compute(
    context: WriteContext,
    snapshot: Snapshot,
    operation: RowOperation,
    fixed?: FixedFiles,
  ): Promise<RowChange> {
    const change = new RowChange(context, snapshot, operation, fixed);
    const finding = findRows(context, snapshot, allRows(snapshot), [operation.read]);
    if (operation.replacesByKey) await change.#replaceByKey(finding);
    else await change.#computeAll(await finding);
    return change;
  }

  /** The rows that the change has matched, with their units and effects. */
  get matched(): Iterable<Hits> {
    return this.#ledger.matched.values();
  }

  async stage(snapshot: Snapshot): Promise<StagedChange> {
    const actions = await this.#staging.actions(snapshot, this.#uploading);
    return { actions: [...actions, ...(await this.#feed.actions(snapshot))], counts: this.#ledger.counts() };
  }

  async rebase(winners: Winners): Promise<Rebased | 'run-again'> {
    const caughtUp = await this.#tracker.catchUp(winners);
    if (caughtUp === 'run-again') return caughtUp;
    const { left, arrived, rowsRelocated } = caughtUp;
    if (left.length + arrived.length === 0) return { rowsRelocated, rowsRedone: 0 };
    // Bound to the old schema, the operation would lose what an arrived row holds in a new column.
    if (!this.#operation.isSeparable || !sameType(this.#origin.schema, winners.after.schema)) return 'run-again';
    return { rowsRelocated, rowsRedone: await this.#redo(winners.after, caughtUp) };
  }

  async #computeAll(matches: readonly FileMatch[]): Promise<void> {
    const isWhole = (match: FileMatch) => !match.positions && !this.#operation.apply;
    for (const match of matches.filter(isWhole)) this.#ledger.wholeFiles.set(pathKey(match.file), match);
    const partial = matches.filter((match) => !isWhole(match));
    await this.#apply(this.#origin, await allHitsOf(this.#context, partial), rowRange(this.#keyCount), true);
  }

  /** Writes every key as if it were new, and then calls those that were found updates. */
  async #replaceByKey(finding: Promise<FileMatch[]>): Promise<void> {
    const replacements = new Replacements(this.#keyCount);
    const inserting = this.#apply(this.#origin, [], rowRange(this.#keyCount), true, replacements);
    await Promise.allSettled([finding, inserting]);
    const [matches] = await Promise.all([finding, inserting]);
    const hits = await allHitsOf(this.#context, matches);
    const repeated = replacements.noteFound(hits);
    for (const each of hits) this.#ledger.record(each);
    this.#uploading = this.#uploading?.then(() => replacements.retag(this.#ledger.outputs));
    this.#uploading?.catch(() => {});
    if (repeated.length === 0) return;
    await this.#uploading;
    await this.#redo(this.#origin, { left: repeated, arrived: [] });
  }

  /** Returns how many keys and rows it computed again. */
  async #redo(snapshot: Snapshot, { left, arrived }: Traffic): Promise<number> {
    const flagged = new Uint8Array(this.#unitCount);
    const countUnkeyed = (list: readonly Hits[]) => {
      let count = 0;
      for (const { units } of list) {
        for (const unit of units) {
          if (unit !== NO_UNIT) flagged[unit] = 1;
          if (unit === NO_UNIT || unit >= this.#keyCount) count++;
        }
      }
      return count;
    };
    // A row that a winner updated has both left and arrived.
    const unkeyed = Math.max(countUnkeyed(left), countUnkeyed(arrived));
    const keys = rowsWhere(this.#keyCount, (key) => flagged[key] === 1);
    const byFile = new Map<string, Hits>();
    for (const hits of [...this.#ledger.withdraw(flagged), ...arrived]) {
      const fresh = { ...hits, effects: new Uint8Array(hits.positions.length).fill(UNCHANGED) };
      const other = byFile.get(pathKey(hits.file));
      byFile.set(pathKey(hits.file), other ? mergeHits(other, fresh) : fresh);
    }
    await this.#apply(snapshot, [...byFile.values()], keys, false);
    return keys.length + unkeyed;
  }

  /** Resolves once every effect is known. The output may still be uploading, beside the vectors. */
  async #apply(
    snapshot: Snapshot,
    hits: readonly Hits[],
    keys: Uint32Array,
    isFirstRun: boolean,
    replacements?: Replacements,
  ): Promise<void> {
    const operation = this.#operation;
    const apply = operation.apply?.bind(operation);
    if (!apply) {
      for (const each of hits) this.#ledger.record({ ...each, effects: each.effects.fill(DELETED) });
      return;
    }
    for (const { units } of hits) {
      for (let i = 0; i < units.length; i++) if (units[i] === NO_UNIT) units[i] = this.#unitCount++;
    }
    await new Promise<void>((resolve, reject) => {
      const written = this.#context.writeFiles(snapshot, async (write) => {
        for (const [index, share] of this.#shares(hits, keys).entries()) {
          const work = { hits: share.pick(), keys: share.keys, isFirst: isFirstRun && index === 0 };
          await apply(work, (batch, tags) => {
            if (tags) replacements?.noteWritten(tags);
            return write(batch, tags);
          });
          for (const each of work.hits) this.#ledger.record(each);
        }
        resolve();
      });
      this.#uploading = written.then((files) => this.#ledger.addOutputs(files));
      this.#uploading.catch(reject);
    });
  }

  /** Splits the work by key, so that only part of a large source need be in memory. The first share has the rest. */
  #shares(hits: readonly Hits[], keys: Uint32Array): { keys: Uint32Array; pick(): readonly Hits[] }[] {
    const { keysPerShare = Number.POSITIVE_INFINITY } = this.#operation;
    if (keys.length <= keysPerShare) return [{ keys, pick: () => hits }];
    return Array.from({ length: Math.ceil(keys.length / keysPerShare) }, (_, index) => {
      const own = keys.subarray(index * keysPerShare, (index + 1) * keysPerShare);
      const belongs = (unit: number) =>
        unit < this.#keyCount ? unit >= own[0] && unit <= own[own.length - 1] : index === 0;
      return { keys: own, pick: () => nonEmpty(hits.map((each) => filterHits(each, (i) => belongs(each.units[i])))) };
    });
  }
}
