import { isUtf8 } from 'node:buffer';
import { DeltaError } from '@deltawright/schema';
import { MAX_RECORD_BYTES, recordTooLong } from '../limits.ts';
import { placeOf } from '../places.ts';

export const [TAB, LF, CR, SPACE] = Buffer.from('\t\n\r ');
const MIN_CUT_BYTES = 2 ** 18;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

/** A file's text as UTF-8 without a byte-order mark. Whoever cuts it into rows calls `checkUtf8` on them. */
export async function* utf8Chunks(
  chunks: AsyncIterable<Buffer>,
  fileName: string,
  encoding = 'utf-8',
): AsyncGenerator<Buffer> {
  if (encoding !== 'utf-8') return yield* transcoded(chunks, fileName, encoding);
  let isFirst = true;
  for await (const chunk of chunks) {
    yield isFirst && BYTE_ORDER_MARK.equals(chunk.subarray(0, 3)) ? chunk.subarray(3) : chunk;
    isFirst = false;
  }
}

async function* transcoded(chunks: AsyncIterable<Buffer>, fileName: string, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Buffer) => {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch (cause) {
      throw new DeltaError('DELTA_INVALID_VALUE', `${fileName} is not ${encoding} text. Check --encoding.`, { cause });
    }
  };
  for await (const chunk of chunks) yield decode(chunk);
  yield decode();
}

/** `bytes` begin on line `firstLine`. */
export function checkUtf8(bytes: Buffer, fileName: string, firstLine: number): void {
  if (isUtf8(bytes)) return;
  const lines = bytes.toString('latin1').split('\n');
  const line = firstLine + lines.findIndex((each) => !isUtf8(Buffer.from(each, 'latin1')));
  throw new DeltaError(
    'DELTA_INVALID_VALUE',
    `${placeOf(fileName, line)}: the text is not UTF-8. Name its encoding, as in --encoding windows-1252 or --encoding utf-16le.`,
  );
}

/** Takes rows from the start of the bytes that it is given. */
export interface RowCutter<Rows> {
  /** The line on which the bytes that were not yet used begin. */
  readonly line: number;
  /** What may have made a row too long. */
  readonly advice: string;
  /** The bytes from `used` on come again, with more. The last bytes end with a line feed, and must all be used. */
  cut(bytes: Buffer, isLast: boolean): { rows: Rows; used: number };
}

/** Groups of whole rows, whose bytes the next overwrites. A row past the limit is refused before any more of it is read. */
export async function* cutRows<Rows>(
  chunks: AsyncIterable<Buffer>,
  fileName: string,
  cutter: RowCutter<Rows>,
): AsyncGenerator<Rows> {
  let buffer = Buffer.alloc(1);
  let length = 0;
  for await (const chunk of chunks) {
    const needed = length + chunk.length + 1;
    if (buffer.length < needed)
      buffer = Buffer.concat([buffer.subarray(0, length)], Math.min(2 * needed, MAX_RECORD_BYTES + 1));
    for (let taken = 0; taken < chunk.length; ) {
      const copied = chunk.copy(buffer, length, taken);
      taken += copied;
      length += copied;
      // A small file is cut in one piece, so that its last line is sampled even without a line break.
      if (length < MIN_CUT_BYTES) continue;
      const { rows, used } = cutter.cut(buffer.subarray(0, length), false);
      yield rows;
      buffer.copyWithin(0, used, length);
      length -= used;
      if (length > MAX_RECORD_BYTES) throw recordTooLong(placeOf(fileName, cutter.line), cutter.advice);
    }
  }
  buffer[length] = LF;
  yield cutter.cut(buffer.subarray(0, length + 1), true).rows;
}
