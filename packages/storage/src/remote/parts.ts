import { DeltaError, joinBytes } from '@deltawright/schema';

/** Every part but the last has this size, as R2 demands. */
export const PART_BYTES = 8 * 2 ** 20;
/** S3's limit, and below Azure's. */
const MAX_PARTS = 10_000;

/** Cuts a body into parts. There is always one, even if it is empty. */
export async function* partsOf(
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): AsyncIterable<{ index: number; bytes: Uint8Array; last: boolean }> {
  let pieces: Uint8Array[] = [];
  let length = 0;
  let index = 0;
  const take = (last: boolean) => {
    if (index === MAX_PARTS) {
      throw new DeltaError('DELTA_LIMIT_EXCEEDED', 'An object cannot exceed 78 GiB. Lower the target file size.');
    }
    const bytes = pieces.length === 1 ? pieces[0] : joinBytes(pieces);
    pieces = [];
    length = 0;
    return { index: index++, bytes, last };
  };
  for await (const chunk of chunks) {
    for (let offset = 0; offset < chunk.length; ) {
      if (length === PART_BYTES) yield take(false);
      const piece = chunk.subarray(offset, offset + PART_BYTES - length);
      pieces.push(piece);
      length += piece.length;
      offset += piece.length;
    }
  }
  yield take(true);
}
