import { DeltaError } from '@deltawright/schema';
import { MAX_JSON_DEPTH } from '../limits.ts';
import { placeOf } from '../places.ts';
import { CR, checkUtf8, LF, type RowCutter, SPACE, TAB } from '../text/utf8.ts';

/** The text of one row, not yet known to be valid JSON. */
export interface Document {
  readonly text: string;
  readonly line: number;
}

const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');
export const TOO_DEEP = -2;
const UNFINISHED = -1;

/** Where the object or array that begins at `start` ends, by its brackets alone. */
export function endOfValue(bytes: Uint8Array, start: number, end: number): number {
  let depth = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < end && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
      if (++depth > MAX_JSON_DEPTH) return TOO_DEEP;
    } else if ((byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) && --depth === 0) return at + 1;
  }
  return UNFINISHED;
}

function tooDeep(place: string): DeltaError {
  return new DeltaError(
    'DELTA_LIMIT_EXCEEDED',
    `${place}: the row is nested more than ${MAX_JSON_DEPTH} deep. Flatten it.`,
  );
}

/** JSON Lines: each line that is not blank is a row, so a broken one spoils no other. */
export class LineCutter implements RowCutter<Document[]> {
  readonly advice = 'If the file is one JSON array, pass --format json.';
  line = 1;
  readonly #fileName: string;

  constructor(fileName: string) {
    this.#fileName = fileName;
  }

  cut(bytes: Buffer): { rows: Document[]; used: number } {
    const used = bytes.lastIndexOf(LF) + 1;
    checkUtf8(bytes.subarray(0, used), this.#fileName, this.line);
    const rows: Document[] = [];
    for (let start = 0; start < used; this.line++) {
      const end = bytes.indexOf(LF, start);
      const mayBeDeep = end - start > MAX_JSON_DEPTH;
      if (mayBeDeep && endOfValue(bytes, start, end) === TOO_DEEP) throw tooDeep(placeOf(this.#fileName, this.line));
      const text = bytes.toString('utf8', start, end).trim();
      if (text !== '') rows.push({ text, line: this.line });
      start = end + 1;
    }
    return { rows, used };
  }
}

/** What may come next: outside an array, at its start, after a comma, or after an element. */
type Position = 'outside' | 'opened' | 'separated' | 'after';

/** JSON: objects, and arrays of objects, one after another and laid out in any way. */
export class ElementCutter implements RowCutter<Document[]> {
  readonly advice =
    "The file must be an array of rows. If they are under a key, take them out first, as with jq '.rows'.";
  line = 1;
  readonly #fileName: string;
  #position: Position = 'outside';

  constructor(fileName: string) {
    this.#fileName = fileName;
  }

  cut(bytes: Buffer, isLast: boolean): { rows: Document[]; used: number } {
    const rows: Document[] = [];
    let at = 0;
    while (at < bytes.length) {
      if (bytes[at] !== OPEN_OBJECT || this.#position === 'after') {
        if (!this.#pass(bytes[at])) throw this.#unexpected(bytes.subarray(at));
        at++;
        continue;
      }
      const end = endOfValue(bytes, at, bytes.length);
      if (end === TOO_DEEP) throw tooDeep(placeOf(this.#fileName, this.line));
      if (end === UNFINISHED) break;
      const row = bytes.subarray(at, end);
      checkUtf8(row, this.#fileName, this.line);
      rows.push({ text: row.toString(), line: this.line });
      for (let feed = row.indexOf(LF); feed >= 0; feed = row.indexOf(LF, feed + 1)) this.line++;
      if (this.#position !== 'outside') this.#position = 'after';
      at = end;
    }
    if (isLast && (at < bytes.length || this.#position !== 'outside')) {
      throw this.#malformed('the file ends before its JSON does. Check that it is complete.');
    }
    return { rows, used: at };
  }

  /** Takes a byte between rows, if it may stand there. */
  #pass(byte: number): boolean {
    const position = this.#position;
    if (byte === LF) this.line++;
    else if (byte === OPEN_ARRAY && position === 'outside') this.#position = 'opened';
    else if (byte === COMMA && position === 'after') this.#position = 'separated';
    else if (byte === CLOSE_ARRAY && (position === 'after' || position === 'opened')) this.#position = 'outside';
    else return byte === SPACE || byte === TAB || byte === CR;
    return true;
  }

  #unexpected(rest: Buffer): DeltaError {
    if (rest[0] > 0x7f) checkUtf8(rest.subarray(0, rest.indexOf(LF) + 1), this.#fileName, this.line);
    const expected = this.#position === 'after' ? 'a comma or ]' : 'an object';
    const found = JSON.stringify(rest.toString('utf8', 0, 20).split('\n')[0]);
    return this.#malformed(`expected ${expected}, got ${found}. The file must be a JSON array of objects.`);
  }

  #malformed(problem: string): DeltaError {
    return new DeltaError('DELTA_INVALID_VALUE', `${placeOf(this.#fileName, this.line)}: ${problem}`);
  }
}
