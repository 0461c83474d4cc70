import { type Column, columnOf, planRead, type ReadPlan } from '@deltawright/columnar';
import type { AddFile, Snapshot } from '@deltawright/core';
import { columnsUsed } from '@deltawright/expression';
import { UNKNOWN_BOUNDS } from '@deltawright/schema';
import { privateCopy, transferListOf } from '../buffers.ts';
import { DECODED_CACHE_BYTES, type FileCache } from '../file-cache.ts';
import { handled, mapAhead } from '../flow.ts';
import { TRACKING_COLUMNS } from '../hidden-columns.ts';
import type { JobRunner } from '../jobs/job-runner.ts';
import { type RowQuery, type Selection, selectRows } from '../jobs/select-rows.ts';
import { isRenamed, type StoredColumn, storedColumns } from '../stored-columns.ts';
import type { FileRows, RowRead } from '../types.ts';
import { type Chunks, chunkLoaders } from './chunks.ts';
import { decodedBytes, decodeMs, selectMs } from './costs.ts';
import { checkWithin, type Fetcher } from './fetcher.ts';
import type { Pruner } from './prune.ts';
import { withRowTracking } from './row-tracking.ts';
import { logicalBounds } from './stored-bounds.ts';

const PARALLEL_FILES = 32;
/** Row groups that are being fetched or decoded, or waiting for the consumer, by their estimated decoded size. */
const AHEAD_BYTES = 96 * 2 ** 20;
const MAX_GROUPS_AHEAD = 64;
/** A few row groups are under way together whatever their size, unless they are larger than this. */
const HUGE_GROUP_BYTES = 256 * 2 ** 20;
/** Rows that need no file's data come in batches of this many. */
const UNREAD_BATCH_ROWS = 2 ** 17;

/** What one read may keep. A larger one keeps only its start, so that repeating it does not churn the cache. */
const KEEP_BYTES = 0.6 * DECODED_CACHE_BYTES;
/** Columns are kept from the first read on if the files come to no more than this, or the row group is small. */
const SMALL_READ_BYTES = 32 * 2 ** 20;
const SMALL_GROUP_ROWS = 2 ** 14;

const PLAN_MS = 0.1;

/** A file that pruning has left, and what remains to be tested in it. */
export interface FileRead extends FileRows {
  readonly read: RowRead;
}

export interface GroupRows extends Selection {
  readonly source: FileRead;
  /** The batch may share memory with the cache. */
  readonly isCached: boolean;
}

interface GroupTask {
  readonly source: FileRead;
  readonly index: number;
  readonly query: RowQuery & { readonly test: RowRead };
  readonly deleted?: Promise<Uint32Array>;
  readonly cached: Map<string, Column>;
  readonly bytes: number;
  readonly missing?: { readonly fields: StoredColumn[]; readonly plan: ReadPlan; readonly keep: boolean };
  load?: () => Promise<Chunks>;
}

export interface ReadContext {
  readonly snapshot: Snapshot;
  readonly cache: FileCache;
  readonly fetcher: Fetcher;
  readonly runner: JobRunner;
  readonly pruner: Pruner;
}

/** One pass over some files: the rows of each row group that pass its test, in order, with the `output` columns. */
export class TableRead {
  readonly #context: ReadContext;
  readonly #sources: readonly FileRead[];
  readonly #output: readonly string[];
  /** The output, less the tracking columns that files cannot hold. */
  readonly #selected: readonly string[];
  readonly #stored: ReadonlyMap<string, StoredColumn>;
  readonly #isSmall: boolean;
  #keepBytes = KEEP_BYTES;
  #last?: { readonly read: RowRead; readonly fields: StoredColumn[] };

  constructor(context: ReadContext, sources: readonly FileRead[], output: readonly string[]) {
    this.#context = context;
    this.#sources = sources;
    this.#output = output;
    this.#stored = storedColumns(context.snapshot).byName;
    this.#selected = output.filter((name) => this.#stored.has(name) || !TRACKING_COLUMNS.includes(name));
    this.#isSmall = sources.reduce((total, { file }) => total + file.size, 0) <= SMALL_READ_BYTES;
  }

  rowGroups(): AsyncGenerator<GroupRows> {
    const isTracked = this.#output.some((name) => TRACKING_COLUMNS.includes(name));
    const run = (task: GroupTask) => (isTracked ? this.#runTracked(task) : this.#run(task));
    return mapAhead(this.#tasks(), run, AHEAD_BYTES, weightOf);
  }

  async *#tasks(): AsyncGenerator<GroupTask> {
    for await (const tasks of mapAhead(this.#sources, (source) => this.#plan(source), PARALLEL_FILES)) {
      for (let task = tasks.shift(); task; task = tasks.shift()) yield task;
    }
  }

  async #plan(source: FileRead): Promise<GroupTask[]> {
    const { snapshot, fetcher, pruner, runner } = this.#context;
    const { file, positions, read } = source;
    const vector = positions || !file.deletionVector ? undefined : handled(fetcher.deletedRows(file));
    const opened = this.#fieldsOf(read).length > 0 ? await fetcher.open(file) : undefined;
    const rowCount =
      opened?.footer.rowCount ?? (positions ? positions[positions.length - 1] + 1 : await fetcher.rowCount(file));
    if (positions) checkWithin(file, positions, rowCount);
    const deleted = vector && handled(vector.then((rows) => checkWithin(file, rows, rowCount)));
    await runner.turn(PLAN_MS);
    const knownDeleted = deleted && fetcher.knownDeletedRows(file);
    const partition = pruner.partitionOf(file);
    const tasks: GroupTask[] = [];
    (opened?.footer.rowGroups ?? unreadGroups(rowCount)).forEach(({ firstRow, rowCount, bounds: own }, index) => {
      const bounds = opened ? logicalBounds(snapshot, opened.footer, own) : own;
      const only = positions && between(positions, firstRow, rowCount);
      const deletedCount = knownDeleted ? between(knownDeleted, firstRow, rowCount).length : 0;
      const test = only?.length !== 0 && deletedCount < rowCount && pruner.forRowGroup(read, partition, bounds);
      if (!test) return;
      const query = { firstRow, rowCount, only, partition, test, output: this.#selected };
      const { cached, fields } = this.#lookUp(file, index, this.#fieldsOf(test));
      const physical = fields.map((each) => each.physical);
      const byId = snapshot.mappingMode === 'id';
      const plan = opened && fields.length > 0 ? planRead(opened.footer, index, physical, { byId }) : undefined;
      const bytes = decodedBytes(rowCount, cached.size + fields.length, plan);
      const isWorthKeeping = this.#isSmall || rowCount <= SMALL_GROUP_ROWS || opened?.seen.has(index) === true;
      const keep = isWorthKeeping && bytes <= this.#keepBytes;
      if (keep) this.#keepBytes -= bytes;
      opened?.seen.add(index);
      if (plan) runner.expect(decodeMs(bytes) + selectMs(test, rowCount, bytes));
      tasks.push({ source, index, query, deleted, cached, bytes, missing: plan && { fields, plan, keep } });
    });
    if (opened && tasks.some((task) => task.missing)) {
      const rangeLists = tasks.map((task) => task.missing?.plan.ranges ?? []);
      for (const [index, load] of chunkLoaders(fetcher, opened, rangeLists).entries()) tasks[index].load = load;
    }
    return tasks;
  }

  #fieldsOf(read: RowRead): StoredColumn[] {
    // Neighbouring files and row groups mostly have the same read left.
    if (this.#last?.read !== read) {
      const exprs = [read.predicate, ...(read.keys?.exprs ?? []), ...(read.also ? [read.also] : [])];
      const names = new Set([...this.#output, ...exprs.flatMap((expr) => columnsUsed(expr, 't'))]);
      this.#last = { read, fields: [...names].flatMap((name) => this.#stored.get(name) ?? []) };
    }
    return this.#last.fields;
  }

  #lookUp(file: AddFile, rowGroup: number, wanted: readonly StoredColumn[]) {
    const cached = new Map<string, Column>();
    const fields: StoredColumn[] = [];
    for (const field of wanted) {
      const column = this.#context.cache.column(file, rowGroup, field);
      if (column) cached.set(field.logical.name, column);
      else fields.push(field);
    }
    return { cached, fields };
  }

  async #runTracked(task: GroupTask): Promise<GroupRows> {
    const rows = await this.#run(task);
    return { ...rows, batch: withRowTracking(rows.batch, this.#output, task.source.file, rows.positions) };
  }

  async #run({ source, index, query: planned, deleted, cached, bytes, missing, load }: GroupTask): Promise<GroupRows> {
    const { cache, runner } = this.#context;
    const chunks = missing && (await load?.());
    const query = deleted
      ? { ...planned, deleted: between(await deleted, planned.firstRow, planned.rowCount) }
      : planned;
    const costMs = selectMs(query.test, query.rowCount, bytes);
    if (missing && chunks) {
      const { plan, fields, keep } = missing;
      const labels = fields.some(isRenamed) ? fields.map((each) => each.logical) : undefined;
      const input = { plan, labels, chunks: chunks.parts };
      const forWorker = () => {
        const own = chunks.toGiveAway();
        return { input: { plan, labels, chunks: own }, transfer: transferListOf(own) };
      };
      if (!keep && cached.size === 0) {
        const selection = await runner.run({
          name: 'select',
          costMs: decodeMs(bytes) + costMs,
          input: { ...input, query },
          forWorker() {
            const { input, transfer } = forWorker();
            return { input: { ...input, query: portable(query) }, transfer };
          },
        });
        return { ...selection, source, isCached: false };
      }
      const decoded = await runner.run({ name: 'decode', costMs: decodeMs(bytes), input, forWorker });
      for (const field of fields) {
        const column = columnOf(decoded, field.logical.name);
        cached.set(field.logical.name, column);
        if (keep) cache.keepColumn(source.file, index, field, column);
      }
    }
    await runner.turn(costMs);
    const { positions, keyIds, batch } = selectRows(cached, query);
    return { positions, keyIds, batch, source, isCached: positions.length === query.rowCount };
  }
}

/** Posting a view copies all of its buffer, which here is the whole file's positions. */
function portable(query: GroupTask['query']): RowQuery {
  const { only, deleted, test } = query;
  const keys = test.keys && { exprs: test.keys.exprs, index: test.keys.index.share() };
  return {
    ...query,
    only: only && privateCopy(only),
    deleted: deleted && privateCopy(deleted),
    test: { ...test, keys },
  };
}

function weightOf({ bytes }: GroupTask): number {
  if (bytes > HUGE_GROUP_BYTES) return AHEAD_BYTES;
  return Math.min(Math.max(bytes, AHEAD_BYTES / MAX_GROUPS_AHEAD), AHEAD_BYTES / 3);
}

function unreadGroups(total: number) {
  return Array.from({ length: Math.ceil(total / UNREAD_BATCH_ROWS) }, (_, index) => {
    const firstRow = index * UNREAD_BATCH_ROWS;
    return { firstRow, rowCount: Math.min(UNREAD_BATCH_ROWS, total - firstRow), bounds: () => UNKNOWN_BOUNDS };
  });
}

/** The sorted positions that fall in a row group. */
function between(positions: Uint32Array, firstRow: number, rowCount: number): Uint32Array {
  return positions.subarray(countBelow(positions, firstRow), countBelow(positions, firstRow + rowCount));
}

function countBelow(positions: Uint32Array, limit: number): number {
  let low = 0;
  for (let high = positions.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (positions[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
