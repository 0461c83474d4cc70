import { columnOf, valueReader } from '@deltawright/columnar';
import { type Action, type AddFile, parseCommit } from '@deltawright/core';
import { DeltaError, type Field } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import pMap from 'p-map';
import { CheckpointFile } from './checkpoint-file.ts';
import { ACTION_FIELDS, fromColumnValue, SIDECAR_FIELD } from './checkpoint-schema.ts';
import type { Checkpoint } from './listing.ts';
import { SIDECAR_FOLDER } from './log-files.ts';
import type { StatisticsPacker } from './statistics-packer.ts';
import { type BareAdds, fillStatistics } from './struct-statistics.ts';

const PARALLEL_FILES = 8;
const REQUIRED_FIELDS: Record<string, string[]> = {
  add: ['path', 'size'],
  remove: ['path'],
  txn: ['appId', 'version'],
  domainMetadata: ['domain'],
};

interface ReadOptions extends RequestOptions {
  readonly packer?: StatisticsPacker;
}

interface FileRef {
  readonly path: string;
  readonly size: number;
}

interface Contents {
  readonly actions: Action[];
  readonly sidecars: FileRef[];
  readonly bareAdds: BareAdds[];
}

/** Every action of a classic, multi-part or v2 checkpoint, its sidecars' included. */
export async function readCheckpoint(
  store: ObjectStore,
  { version, files }: Checkpoint,
  options: ReadOptions,
): Promise<Action[]> {
  const readAll = (refs: readonly FileRef[], fields: Field[]) =>
    pMap(refs, (ref) => readContents(store, version, ref, fields, options), { concurrency: PARALLEL_FILES });
  const parts = await readAll(files, [...ACTION_FIELDS, SIDECAR_FIELD]);
  const sidecars = parts.flatMap((part) => part.sidecars);
  const contents = [...parts, ...(await readAll(sidecars, ACTION_FIELDS))];
  const actions = contents.flatMap((each) => each.actions);
  const bareAdds = contents.flatMap((each) => each.bareAdds);
  await fillStatistics(bareAdds, version, actions);
  return actions;
}

/** The sidecars that a checkpoint refers to. Throws if one of its files is not whole. */
export async function readSidecarPaths(
  store: ObjectStore,
  { version, files }: Checkpoint,
  options: RequestOptions,
): Promise<string[]> {
  const read = (ref: FileRef) => readContents(store, version, ref, [SIDECAR_FIELD], options);
  const parts = await pMap(files, read, { concurrency: PARALLEL_FILES });
  return parts.flatMap((part) => part.sidecars.map((sidecar) => sidecar.path));
}

async function readContents(
  store: ObjectStore,
  version: number,
  ref: FileRef,
  fields: Field[],
  { signal, packer }: ReadOptions,
): Promise<Contents> {
  const name = `${store.url}/${ref.path}`;
  if (ref.path.endsWith('.json')) return parseJsonCheckpoint(await store.get(ref.path, { signal }), version, name);
  const contents: Contents = { actions: [], sidecars: [], bareAdds: [] };
  const file = await CheckpointFile.open(store, ref, { signal });
  const rowGroups = new Map<number, Map<number, AddFile>>();
  for await (const { index, batch } of file.read(fields)) {
    const actions: Action[] = [];
    const adds = new Map<number, AddFile>();
    for (const { name: kind, type } of fields) {
      const read = valueReader(columnOf(batch, kind));
      for (let row = 0; row < batch.length; row++) {
        const value = read(row);
        if (value === null) continue;
        const body = fromColumnValue(value, type);
        if (kind === 'sidecar') {
          contents.sidecars.push(sidecarRef(body, name));
          continue;
        }
        const action = toAction(kind, body as Record<string, unknown>, version, name);
        actions.push(action);
        if ('add' in action && !action.add.stats) adds.set(row, action.add);
      }
    }
    for (const action of packer?.pack(actions) ?? actions) contents.actions.push(action);
    if (adds.size > 0) rowGroups.set(index, adds);
  }
  if (rowGroups.size > 0) contents.bareAdds.push({ file, rowGroups });
  return contents;
}

function toAction(kind: string, body: Record<string, unknown>, version: number, name: string): Action {
  // These two are rare and have many optional parts, so they get the checks and defaults of a commit's.
  if (kind === 'protocol' || kind === 'metaData') {
    return parseCommit(Buffer.from(JSON.stringify({ [kind]: body })), version, name).actions[0];
  }
  const missing = REQUIRED_FIELDS[kind].find((key) => body[key] === undefined);
  if (missing) {
    throw new DeltaError(
      'DELTA_CORRUPT_TABLE',
      `${name} is damaged: it lacks a ${kind}.${missing}. Restore it from a backup.`,
    );
  }
  if (kind === 'add') body.partitionValues ??= {};
  return { [kind]: body } as Action;
}

function parseJsonCheckpoint(bytes: Uint8Array, version: number, name: string): Contents {
  const { actions } = parseCommit(bytes, version, name);
  const lines = new TextDecoder().decode(bytes).split('\n');
  const bodies = lines.filter((line) => line.includes('"sidecar"')).map((line) => JSON.parse(line).sidecar);
  const sidecars = bodies.filter(Boolean).map((body) => sidecarRef(body, name));
  return { actions: [...actions], sidecars, bareAdds: [] };
}

/** The path is a URI and may be absolute, but a sidecar always lies in its own table's sidecar folder. */
function sidecarRef(body: unknown, checkpointName: string): FileRef {
  const { path, sizeInBytes } = body as { path: string; sizeInBytes?: number };
  try {
    return { path: SIDECAR_FOLDER + decodeURIComponent(path.slice(path.lastIndexOf('/') + 1)), size: sizeInBytes ?? 0 };
  } catch (cause) {
    throw new DeltaError('DELTA_CORRUPT_TABLE', `${checkpointName} names a sidecar without a valid path.`, { cause });
  }
}
