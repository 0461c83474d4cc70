import { setImmediate } from 'node:timers/promises';
import { encodeRowGroup, ParquetAssembler } from '@deltawright/columnar';
import type { Action, Snapshot } from '@deltawright/core';
import { joinBytes, throwIfAborted } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { checkpointColumns } from './checkpoint-columns.ts';
import type { LastCheckpoint } from './last-checkpoint.ts';
import { checkpointPath } from './log-files.ts';

/** Bounds the memory that writing or reading a checkpoint needs beside the snapshot itself. */
const ROW_GROUP = { rows: 16_384, textBytes: 2 * 2 ** 20 };
/** Up to this size the file goes in one put, which the store can retry. */
const SINGLE_PUT_BYTES = 8 * 2 ** 20;

/** Writes a classic single-file checkpoint, which every reader knows and which appears atomically. */
export async function writeCheckpoint(
  store: ObjectStore,
  snapshot: Snapshot,
  nowMs: number,
  { signal }: RequestOptions,
): Promise<LastCheckpoint> {
  let size = 0;
  let sizeInBytes = 0;
  async function* encode(): AsyncGenerator<Uint8Array> {
    const { fields, toBatch } = checkpointColumns(snapshot);
    const assembler = new ParquetAssembler(fields);
    for (const actions of rowGroups(snapshot.checkpointActions(nowMs))) {
      if (size > 0) await setImmediate();
      throwIfAborted(signal);
      size += actions.length;
      yield* assembler.add(encodeRowGroup(fields, toBatch(actions)));
    }
    const footer = assembler.finish();
    sizeInBytes = footer.size;
    yield footer.bytes;
  }

  const chunks = encode();
  const head: Uint8Array[] = [];
  for (let bytes = 0; sizeInBytes === 0 && bytes < SINGLE_PUT_BYTES; ) {
    head.push((await chunks.next()).value);
    bytes += head[head.length - 1].length;
  }
  async function* stream(): AsyncIterable<Uint8Array> {
    yield* head.splice(0);
    yield* chunks;
  }
  await store.put(checkpointPath(snapshot.version), sizeInBytes > 0 ? joinBytes(head) : stream(), { signal });
  return { version: snapshot.version, size, sizeInBytes, numOfAddFiles: snapshot.files.size };
}

function* rowGroups(actions: Iterable<Action>): Generator<Action[]> {
  let group: Action[] = [];
  let textBytes = 0;
  for (const action of actions) {
    if (group.length === ROW_GROUP.rows || textBytes >= ROW_GROUP.textBytes) {
      yield group;
      group = [];
      textBytes = 0;
    }
    group.push(action);
    if ('add' in action) textBytes += action.add.path.length + (action.add.stats?.length ?? 0);
  }
  yield group;
}
