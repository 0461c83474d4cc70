import type { ByteRange } from '@deltawright/storage';
import { privateCopy } from '../buffers.ts';
import { SMALL_FILE_BYTES } from '../file-cache.ts';
import type { Fetcher, OpenFile } from './fetcher.ts';

/** Fetching a gap this wide costs less than another request. */
const MAX_GAP_BYTES = 128 * 2 ** 10;
/** Past this size, parallel requests are faster than one. */
const MAX_SPAN_BYTES = 8 * 2 ** 20;

/** The bytes of one request. */
interface Span {
  readonly start: number;
  end: number;
  readonly owners: Set<number>;
  fetched?: Promise<Uint8Array>;
}

export interface Chunks {
  /** One for each range. */
  readonly parts: Uint8Array[];
  /** The same bytes, in buffers that nothing else uses. */
  toGiveAway(): Uint8Array[];
}

/**
 * For each list of ranges (a row group's), a function that fetches them, to be called once. Near ranges share a
 * request, across row groups too, and no request is made until one of its users asks.
 */
export function chunkLoaders(
  fetcher: Fetcher,
  { file, bytes }: OpenFile,
  rangeLists: readonly (readonly ByteRange[])[],
): (() => Promise<Chunks>)[] {
  if (file.size <= SMALL_FILE_BYTES) {
    let whole = bytes && Promise.resolve(bytes);
    return rangeLists.map((ranges) => async () => {
      if (ranges.length === 0) return { parts: [], toGiveAway: () => [] };
      whole ??= fetcher.smallFile(file);
      const all = await whole;
      const parts = ranges.map(({ start, end }) => all.subarray(start, end));
      return { parts, toGiveAway: () => parts.map(privateCopy) };
    });
  }
  return coalesce(rangeLists).map((places) => async () => {
    // Dropping the spans frees each one's bytes once its last user is done with them.
    const pieces = await Promise.all(
      places.splice(0).map(async ({ range, span }) => {
        span.fetched ??= fetcher.range(file, { start: span.start, end: span.end });
        const all = await span.fetched;
        const isOwn = span.owners.size === 1 && all.byteLength === all.buffer.byteLength;
        return { part: all.subarray(range.start - span.start, range.end - span.start), isOwn };
      }),
    );
    return {
      parts: pieces.map(({ part }) => part),
      toGiveAway: () => pieces.map(({ part, isOwn }) => (isOwn ? part : privateCopy(part))),
    };
  });
}

function coalesce(rangeLists: readonly (readonly ByteRange[])[]): { range: ByteRange; span: Span }[][] {
  const places = rangeLists.map((ranges) => new Array<{ range: ByteRange; span: Span }>(ranges.length));
  const wanted = rangeLists.flatMap((ranges, owner) => ranges.map((range, index) => ({ range, owner, index })));
  let span: Span | undefined;
  for (const { range, owner, index } of wanted.sort((a, b) => a.range.start - b.range.start)) {
    // A shared span has to be copied for a worker, so row groups share only small ones.
    const limit = span?.owners.size === 1 && span.owners.has(owner) ? MAX_SPAN_BYTES : SMALL_FILE_BYTES;
    if (!span || range.start - span.end > MAX_GAP_BYTES || range.end - span.start > limit) {
      span = { start: range.start, end: range.end, owners: new Set() };
    }
    span.end = Math.max(span.end, range.end);
    span.owners.add(owner);
    places[owner][index] = { range, span };
  }
  return places;
}
