import { type Batch, type Column, columnOf, constantColumn } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { CHANGE_TYPE, copyBatch } from '@deltawright/files';
import type { TimedCommit } from '@deltawright/log';
import { DeltaError, type Field, field, findField, type Value } from '@deltawright/schema';
import { pMapIterable } from 'p-map';
import { columnsNamed, namesOf } from '../columns.ts';
import type { Handle } from '../handle.ts';
import { padded } from '../read.ts';
import { definitionFor } from './definitions.ts';
import { type ChangeRange, versionsOf } from './range.ts';
import { type ChangeSource, sourcesOf } from './sources.ts';

const COMMIT_VERSION = '_commit_version';
const COMMIT_TIMESTAMP = '_commit_timestamp';
const FEED_FIELDS = [
  field(CHANGE_TYPE, { kind: 'string' }, false),
  field(COMMIT_VERSION, { kind: 'long' }, false),
  field(COMMIT_TIMESTAMP, { kind: 'timestamp' }, false),
];

const PARALLEL_COMMITS = 8;
/** Small commits are read together, so that their files are fetched in parallel. */
const FILES_PER_READ = 256;

/** The range of versions, and the columns, that `changes()` reads. */
export interface ChangesOptions extends ChangeRange {
  /** Of the table's columns, by default all. The feed's own three follow, unless they are named here. */
  readonly columns?: readonly string[];
  readonly signal?: AbortSignal;
}

export interface ChangeScan {
  readonly fields: Field[];
  /** Oldest commit first. No data is fetched until these are iterated, and they are the caller's own. */
  readonly batches: AsyncIterable<Batch>;
}

/** The rows that a range of commits changed, under the schema at its end. The whole range is checked first. */
export async function scanChanges(handle: Handle, options: ChangesOptions): Promise<ChangeScan> {
  const { columns, signal } = options;
  const latest = await handle.snapshotToRead(signal);
  const { first, last } = await versionsOf(handle, latest, options, signal);
  const commits = first > last ? [] : await handle.log.range(first, last, { signal });
  const table = commits.length > 0 ? await definitionFor(handle, latest, commits, signal) : latest;
  const taken = FEED_FIELDS.find(({ name }) => findField(table.schema.fields, name));
  if (taken) {
    throw new DeltaError(
      'DELTA_INVALID_SCHEMA',
      `The change data feed needs the column name ${taken.name}. Rename the table's column.`,
    );
  }
  const all = [...table.schema.fields, ...FEED_FIELDS];
  const fields = columns ? [...new Set([...columnsNamed(all, columns, 'columns'), ...FEED_FIELDS])] : all;
  return { fields, batches: padded(readChanges(handle, table, commits, fields, signal), fields) };
}

async function* readChanges(
  handle: Handle,
  table: Snapshot,
  commits: readonly TimedCommit[],
  fields: readonly Field[],
  signal: AbortSignal | undefined,
): AsyncGenerator<Batch> {
  const stored = namesOf(fields).filter((name) => name !== COMMIT_VERSION && name !== COMMIT_TIMESTAMP);
  async function* read(sources: readonly ChangeSource[]): AsyncGenerator<Batch> {
    const byFile = new Map(sources.map((source) => [source.file, source]));
    for await (const { file, batch } of handle.files.readRows(table, sources, stored, { signal })) {
      yield describeChange(copyBatch(batch), byFile.get(file) as ChangeSource, fields);
    }
  }
  const waiting: ChangeSource[] = [];
  const plan = (commit: TimedCommit) => sourcesOf(handle, commit, signal);
  for await (const sources of pMapIterable(commits, plan, { concurrency: PARALLEL_COMMITS })) {
    for (const source of sources) waiting.push(source);
    if (waiting.length >= FILES_PER_READ) yield* read(waiting.splice(0));
  }
  yield* read(waiting);
}

function describeChange(batch: Batch, { commit, changeType }: ChangeSource, fields: readonly Field[]): Batch {
  const constants = new Map<string, Value>([
    [COMMIT_VERSION, BigInt(commit.version)],
    [COMMIT_TIMESTAMP, BigInt(commit.timeMs) * 1000n],
  ]);
  // Spark leaves a column of this name in some data files, where it means nothing.
  if (changeType) constants.set(CHANGE_TYPE, changeType);
  const columns = new Map<string, Column>();
  for (const { name, type } of fields) {
    const constant = constants.get(name);
    columns.set(name, constant === undefined ? columnOf(batch, name) : constantColumn(type, constant, batch.length));
  }
  return { length: batch.length, columns };
}
