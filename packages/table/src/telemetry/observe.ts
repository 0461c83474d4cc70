import type { Batch } from '@deltawright/columnar';
import type { CommitOptions, WriteEvent, WriteResult } from '@deltawright/rebase';
import type { Connection } from '../handle.ts';
import { apiIfLoaded, loadApi } from './api.ts';
import { Operation } from './operation.ts';

/** Undefined while the process has no OpenTelemetry. */
function begin(name: string, table: Connection): Operation | undefined {
  const api = apiIfLoaded();
  return api && new Operation(api, name, table);
}

/** Runs `work` at once, under a span. */
export function observe<T>(name: string, table: Connection, work: () => Promise<T>): Promise<T> {
  return begin(name, table)?.run(work) ?? work();
}

/** For `open` and `create`, which can wait for the API to load. */
export async function observeOpening<T>(name: string, table: Connection, work: () => Promise<T>): Promise<T> {
  await loadApi();
  return observe(name, table, work);
}

/** `write` gets a copy of the options, whose `onEvent` tells the span too. */
export function observeWrite(
  name: string,
  table: Connection,
  options: CommitOptions,
  write: (options: CommitOptions) => Promise<WriteResult>,
): Promise<WriteResult> {
  const operation = begin(name, table);
  if (!operation) return write({ ...options });
  const listener = options.onEvent;
  const onEvent = (event: WriteEvent) => {
    operation.hear(event);
    return listener?.(event);
  };
  return operation.run(async () => {
    const result = await write({ ...options, onEvent });
    operation.wrote(result);
    return result;
  });
}

/** The span lasts until the caller has taken the last batch, or has stopped taking them. */
export async function observeRead<Read extends { readonly batches: AsyncIterable<Batch> }>(
  name: string,
  table: Connection,
  start: () => Promise<Read>,
): Promise<Read> {
  const operation = begin(name, table);
  if (!operation) return start();
  try {
    const read = await start();
    return { ...read, batches: counting(operation, read.batches) };
  } catch (error) {
    operation.fail(error);
    operation.end();
    throw error;
  }
}

async function* counting(operation: Operation, batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
  let read = 0;
  try {
    for await (const batch of batches) {
      read += batch.length;
      yield batch;
    }
  } catch (error) {
    operation.fail(error);
    throw error;
  } finally {
    operation.count('rows', { read });
    operation.end();
  }
}
