import type { ArrowRows } from '@deltawright/columnar';
import type { CommitOptions, WriteResult } from '@deltawright/rebase';
import { COMMIT_OPTIONS, captured, checkOptions, invalidArgument } from '../check-options.ts';
import type { SchemaOptions, SourceOptions, UpsertOptions } from '../options.ts';

/** One batch that is now in the table. */
export interface WriterCommit extends WriteResult {
  /** By appId, the offset that the batch stored for each source that it had an item of. */
  readonly offsets: ReadonlyMap<string, bigint>;
}

/** How `writer()` batches its items, and where it finds their rows and offsets. */
export interface WriterOptions<Item = object, Row = Item, Column extends string = string>
  extends SourceOptions,
    SchemaOptions,
    Partial<Pick<UpsertOptions<Column>, 'on' | 'latestBy'>>,
    Omit<CommitOptions, 'idempotencyKey' | 'txn'> {
  /** A batch is committed once it has this many rows. Default: 100,000. */
  readonly maxRows?: number;
  /** Or once its values take about this many bytes. Default: 64 MiB. */
  readonly maxBytes?: number;
  /** Or this long after its first item. Default: 5 seconds. */
  readonly maxDelayMs?: number;
  /** The rows of an item: one, any number in an array, or Arrow data. Default: the item itself. */
  readonly toRows?: (item: Item) => Row | readonly Row[] | ArrowRows;
  /** Names the source, or with a function each item's source or partition. Goes with `offset`. */
  readonly appId?: string | ((item: Item) => string);
  /** An item's position in its source, which must rise from item to item. An item that is not past the last is dropped. */
  readonly offset?: (item: Item) => number | bigint | string | null | undefined;
  /** Awaited after each commit, and before the next. If it throws, the writer fails. */
  readonly onCommit?: (commit: WriterCommit) => unknown;
}

const OPTIONS = [
  ...(['on', 'latestBy', 'maxRows', 'maxBytes', 'maxDelayMs', 'toRows', 'appId', 'offset', 'onCommit'] as const),
  ...(['onInvalidRow', 'mergeSchema'] as const),
  ...COMMIT_OPTIONS.filter((name) => name !== 'idempotencyKey' && name !== 'txn'),
];

/** Checks the options, and returns a copy that is safe to keep. */
export function acceptOptions<Options extends Pick<WriterOptions<never>, 'on' | 'latestBy' | 'appId' | 'offset'>>(
  given: Options,
): Options {
  checkOptions('writer', given, OPTIONS);
  const { on, latestBy, appId, offset } = given;
  // Taking it for absent would turn an upsert into an append.
  if ('on' in given && !Array.isArray(on)) {
    throw invalidArgument("In writer, on must be an array of column names, such as ['id']. Leave it out to append.");
  }
  if (latestBy && !on) throw invalidArgument('In writer, latestBy needs on: the key columns to upsert by.');
  if ((appId === undefined) !== (offset === undefined)) {
    throw invalidArgument("In writer, appId and offset go together: the source's name, and an item's position in it.");
  }
  return captured(given);
}
