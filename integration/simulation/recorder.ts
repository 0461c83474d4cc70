import { batchToRows } from '@deltawright/columnar';
import { type AddFile, parseCommit, Snapshot, toStorePath, vectorLocation } from '@deltawright/core';
import { ROW_COMMIT_VERSION, ROW_ID } from '@deltawright/files';
import type { Runtime } from '@deltawright/schema';
import { MemoryStore } from '@deltawright/storage';
import { type Handle, openTable, Table } from '@deltawright/table';
import { type Journal, Violation } from './journal.ts';
import { type Change, type Definition, type Row, rowsText, rowText } from './model.ts';
import { HOUR_MS, type TableSettings } from './scenario.ts';
import { modelRow } from './stored-row.ts';

/** One version of the table, as it was when it landed. */
export interface Version {
  readonly number: number;
  readonly landedMs: number;
  /** When it says that its files were removed. A writer that stalled dates that long before its commit lands. */
  readonly removedMs: number;
  /** The commit's `userMetadata`, which names the calls that may have made it. */
  readonly label?: string;
  readonly operation: string;
  readonly id: string;
  readonly changesMetadata: boolean;
  readonly marks: ReadonlyMap<string, number>;
  readonly added: readonly AddFile[];
  readonly removedPaths: readonly string[];
  readonly inCommitTimestamp?: number;
  readonly rows: readonly Row[];
  readonly definition: Definition;
  /** Absent if the table has no change feed, or for a restore that changes the definition. */
  feed?: readonly Change[];
}

const COMMIT_PATH = /^_delta_log\/(\d{20})\.json$/;

/**
 * The store behind all writers. It reads each version whole as it lands, before VACUUM or a clean-up can take it, and
 * watches what is deleted. No virtual time passes while it does.
 */
export class Recorder extends MemoryStore {
  readonly versions: Version[] = [];
  readonly violations: unknown[] = [];
  readonly #clock: Runtime;
  readonly #journal: Journal;
  readonly #settings: TableSettings;

  #rowsOfFile = new WeakMap<AddFile, Row[]>();
  readonly #stored = new Set<string>();
  /** The last version that needs each object. */
  readonly #lastUse = new Map<string, number>();
  #snapshot?: Snapshot;
  #handle?: Handle;

  constructor(clock: Runtime, journal: Journal, settings: TableSettings) {
    super({ runtime: clock });
    this.#clock = clock;
    this.#journal = journal;
    this.#settings = settings;
  }

  get head(): number {
    return this.versions.length - 1;
  }

  /** How long ago the version stopped being the latest. */
  ageMs(version: number, atMs = this.#clock.now()): number {
    return Math.max(0, atMs - (this.versions[version + 1]?.landedMs ?? Infinity));
  }

  override async put(path: string, body: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    if (COMMIT_PATH.test(path)) this.violations.push(new Violation(`${path} was put without a condition.`));
    if (path.includes('.checkpoint.')) this.#journal.count('checkpoints');
    this.#stored.add(path);
    return super.put(path, body);
  }

  override async putIfAbsent(path: string, body: Uint8Array): Promise<'created' | 'exists'> {
    const reply = await super.putIfAbsent(path, body);
    const number = Number(COMMIT_PATH.exec(path)?.[1]);
    if (reply === 'exists' || Number.isNaN(number)) return reply;
    if (number <= this.head) {
      this.#journal.count('puts into a version that was cleaned away');
      this.#journal.note('store', () => `a put fills version ${number}, which was cleaned away`);
    } else if (this.violations.length === 0) {
      await this.#record(number, body).catch((error) => this.violations.push(error));
    }
    return reply;
  }

  override async delete(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      const lastUse = this.#lastUse.get(path);
      if (COMMIT_PATH.test(path)) {
        this.#journal.count('commit files cleaned away');
      } else if (lastUse !== undefined && this.ageMs(lastUse) < this.#settings.fileRetentionHours * HOUR_MS) {
        this.violations.push(new Violation(`${path} was deleted, but version ${lastUse} needs it.`));
      }
      this.#stored.delete(path);
    }
    return super.delete(paths);
  }

  async #record(number: number, body: Uint8Array): Promise<void> {
    if (number !== this.head + 1) throw new Violation(`Version ${number} landed after version ${this.head}.`);
    const commit = parseCommit(body, number, this.url);
    const { actions, info = {} } = commit;
    const added = actions.flatMap((action) => ('add' in action ? [action.add] : []));
    const removed = actions.flatMap((action) => ('remove' in action ? [action.remove] : []));
    const marks = actions.flatMap((action) => ('txn' in action ? [action.txn] : []));
    const snapshot = this.#snapshot?.apply([commit]) ?? Snapshot.fromCommits([commit]);
    const names = snapshot.schema.fields.map(({ name }) => name);
    const rows: Row[] = [];
    const version: Version = {
      number,
      landedMs: this.#clock.now(),
      removedMs: Math.min(...removed.map(({ deletionTimestamp = Infinity }) => deletionTimestamp)),
      label: info.userMetadata as string | undefined,
      operation: info.operation as string,
      id: info.txnId as string,
      changesMetadata:
        info.operation !== 'RESERVE IDENTITY VALUES' &&
        actions.some((action) => 'metaData' in action || 'protocol' in action),
      marks: new Map(marks.map(({ appId, version }) => [appId, Number(version)])),
      added,
      removedPaths: removed.map(({ path }) => path),
      inCommitTimestamp: info.inCommitTimestamp as number | undefined,
      rows,
      definition: {
        hasExtra: names.includes('extra'),
        hasConstraint: Object.keys(snapshot.metadata.configuration).some((key) => key.startsWith('delta.constraints.')),
        noteName: names.find((name) => name === 'note' || name === 'remark'),
      },
    };
    this.versions.push(version);
    this.#journal.count('versions');
    this.#journal.note('store', () => {
      const files = `+${added.length} -${removed.length} files`;
      return `VERSION ${number} ${version.operation} by ${version.label ?? 'nobody'}, ${files}: ${rowsText(rows, rowText)}`;
    });

    const live = new Map(Array.from(this.#snapshot?.files.values() ?? [], (file) => [file.path, vectorText(file)]));
    for (const file of removed) {
      if (live.get(file.path) !== vectorText(file)) {
        throw new Violation(`Version ${number} removes ${file.path} in a form that the table does not hold.`);
      }
      live.delete(file.path);
    }
    for (const file of added) {
      if (live.has(file.path) && file.dataChange) throw new Violation(`Version ${number} adds ${file.path} twice.`);
      live.set(file.path, vectorText(file));
    }

    // A file's rows read differently once a column has come or gone.
    if (version.changesMetadata) this.#rowsOfFile = new WeakMap();
    this.#snapshot = snapshot;
    this.#handle ??= await openTable({ store: this, runtime: this.#clock });
    for (const file of snapshot.files.values()) {
      const vectorPath = file.deletionVector && vectorLocation(file.deletionVector, this.url)?.path;
      for (const path of [toStorePath(file.path, this.url), vectorPath ?? []].flat()) {
        if (!this.#stored.has(path)) throw new Violation(`Version ${number} needs ${path}, which is not in the store.`);
        this.#lastUse.set(path, number);
      }
      rows.push(...(this.#rowsOfFile.get(file) ?? (await this.#read(snapshot, file))));
    }
    for (const action of actions)
      if ('cdc' in action) this.#lastUse.set(toStorePath(action.cdc.path, this.url), number - 1);
    if (this.#settings.features.changeFeed) version.feed = await this.#readFeed(version);
  }

  async #readFeed({ number, operation, changesMetadata }: Version): Promise<Change[] | undefined> {
    // The rows that such a restore removes may have columns that the feed cannot show.
    if (operation === 'RESTORE' && changesMetadata) return undefined;
    const feed: Change[] = [];
    for await (const row of new Table(this.#handle!).changes({ startVersion: number, endVersion: number })) {
      if (row._commit_version !== BigInt(number)) throw new Violation(`The feed of ${number} names another version.`);
      feed.push({ type: row._change_type, row: modelRow(row) });
    }
    return feed;
  }

  async #read(snapshot: Snapshot, file: AddFile): Promise<Row[]> {
    const rows: Row[] = [];
    const columns = snapshot.schema.fields.map(({ name }) => name);
    if (this.#settings.features.rowTracking) columns.push(ROW_ID, ROW_COMMIT_VERSION);
    for await (const { batch } of this.#handle!.files.readRows(snapshot, [{ file }], columns)) {
      rows.push(...batchToRows(batch).map(modelRow));
    }
    this.#rowsOfFile.set(file, rows);
    return rows;
  }
}

function vectorText({ deletionVector }: Pick<AddFile, 'deletionVector'>): string {
  return `${deletionVector?.pathOrInlineDv}@${deletionVector?.offset}`;
}
