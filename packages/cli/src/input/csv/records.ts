import { DeltaError } from '@deltawright/schema';
import Papa from 'papaparse';
import { placeOf } from '../places.ts';
import { CR, checkUtf8, LF } from '../text/utf8.ts';

export interface Dialect {
  readonly delimiter: string;
  /** A line feed takes a carriage return before it along. */
  readonly newline: '\n' | '\r';
  /** The writer quotes every field, so its `""` is null and not the empty string. */
  readonly quotesAll?: boolean;
  /** A space that follows a delimiter is not part of the field. */
  readonly isPadded?: boolean;
}

/** Records as spans of bytes, so that a number never has to become a string. */
export interface Records {
  readonly bytes: Buffer;
  /** Each record has one more of these than fields. The field at `at` is `bytes[bounds[at]..bounds[at + 1] - 1]`. */
  readonly bounds: Int32Array;
  /** Where each record's bounds begin, and then where the last one's end. */
  readonly firsts: readonly number[];
  readonly lines: readonly number[];
}

export function textAt({ bytes, bounds }: Pick<Records, 'bytes' | 'bounds'>, at: number): string {
  return bytes.toString('utf8', bounds[at], bounds[at + 1] - 1);
}

export function fieldCount({ firsts }: Records, record: number): number {
  return firsts[record + 1] - firsts[record] - 1;
}

export function textsOf(records: Records, record: number): string[] {
  return Array.from({ length: fieldCount(records, record) }, (_, at) => textAt(records, records.firsts[record] + at));
}

const QUOTE = 34;

/** Whether an empty field was written as `""`. Such a one is followed by a quote in `bytes`. */
export function isQuotedEmpty({ bytes, bounds }: Pick<Records, 'bytes' | 'bounds'>, at: number): boolean {
  return bytes[bounds[at]] === QUOTE;
}

/** Which fields of the record that begins at `start` were quoted, which the parser does not say. */
export function quotedFields(text: string, start: number, fields: readonly string[], delimiter: string): boolean[] {
  let at = start;
  return fields.map((field) => {
    const isQuoted = text[at] === '"';
    const length = isQuoted ? field.replaceAll('"', '""').length + 2 : field.length;
    at = text.indexOf(delimiter, at + length) + delimiter.length;
    return isQuoted;
  });
}

/** Splits CSV into records. Each result is overwritten by the next. */
export class RecordSplitter {
  /** Of the next record. */
  line: number;
  readonly #fileName: string;
  readonly #dialect: Dialect;
  #bounds = new Int32Array(0);

  constructor(fileName: string, dialect: Dialect, line: number) {
    this.#fileName = fileName;
    this.#dialect = dialect;
    this.line = line;
  }

  /** The whole records at the start of the bytes, and how many bytes they take. */
  split(bytes: Buffer, isLast: boolean): { rows: Records; used: number } {
    const { delimiter, newline } = this.#dialect;
    const lines = bytes.subarray(0, bytes.lastIndexOf(newline.charCodeAt(0)) + 1);
    checkUtf8(lines, this.#fileName, this.line);
    if (this.#bounds.length <= 2 * lines.length) this.#bounds = new Int32Array(3 * lines.length + 1);
    const isPlain = delimiter.length === 1 && !lines.includes(QUOTE);
    return isPlain ? { rows: this.#splitPlain(lines), used: lines.length } : this.#parse(lines, isLast);
  }

  /** Without quotes there is no grammar, and the fields can stay where they are. */
  #splitPlain(bytes: Buffer): Records {
    const bounds = this.#bounds;
    const delimiter = this.#dialect.delimiter.charCodeAt(0);
    const newline = this.#dialect.newline.charCodeAt(0);
    const firsts = [0];
    const lines: number[] = [];
    let count = 0;
    for (let at = 0; at < bytes.length; ) {
      bounds[count++] = at;
      for (let byte = bytes[at++]; byte !== newline; byte = bytes[at++]) if (byte === delimiter) bounds[count++] = at;
      bounds[count++] = newline === LF && at > 1 && bytes[at - 2] === CR ? at - 1 : at;
      firsts.push(count);
      lines.push(this.line++);
    }
    return { bytes, bounds, firsts, lines };
  }

  #parse(source: Buffer, isLast: boolean): { rows: Records; used: number } {
    const text = source.toString();
    const { delimiter, newline, quotesAll } = this.#dialect;
    const marksEmpty = !quotesAll && text.includes('""');
    const quotedEmpties: number[] = [];
    const bounds = this.#bounds;
    const isAscii = text.length === source.length;
    const firsts = [0];
    const lines: number[] = [];
    let joined = '';
    let [count, size, cursor] = [0, 0, 0];
    const rest = parseRecords(text, this.#dialect, (fields, end, isMalformed) => {
      if (isMalformed) throw this.#strayQuote();
      const quoted = marksEmpty && fields.includes('') ? quotedFields(text, cursor, fields, delimiter) : undefined;
      bounds[count++] = size;
      for (let at = 0; at < fields.length; at++) {
        const field = fields[at];
        if (field === '' && quoted?.[at]) quotedEmpties.push(size);
        size += (isAscii ? field.length : Buffer.byteLength(field)) + 1;
        bounds[count++] = size;
      }
      joined += `${fields.join(',')},`;
      firsts.push(count);
      lines.push(this.line);
      for (; cursor < end; cursor = text.indexOf(newline, cursor) + 1) this.line++;
      return true;
    });
    if (rest.isMalformed) throw this.#strayQuote();
    if (isLast && cursor < text.length) throw this.#malformed('a quoted field is never closed. Close its quote.');
    const rows = { bytes: Buffer.from(joined), bounds, firsts, lines };
    for (const at of quotedEmpties) rows.bytes[at] = QUOTE;
    return { rows, used: source.length - Buffer.byteLength(text.slice(cursor)) };
  }

  #strayQuote(): DeltaError {
    return this.#malformed('a quoted field has text after its closing quote. Write a quote inside a field as "".');
  }

  /** Nobody can tell where such a row ends, so it cannot just be left out. */
  #malformed(problem: string): DeltaError {
    return new DeltaError('DELTA_INVALID_VALUE', `${placeOf(this.#fileName, this.line)}: ${problem}`);
  }
}

/** Visits each record that ends in a line break, while `visit` returns true. Returns what is known of the text after them. */
export function parseRecords(
  text: string,
  { delimiter, newline }: Dialect,
  visit: (fields: string[], end: number, isMalformed: boolean) => boolean,
): { isMalformed: boolean } {
  let start = 0;
  const step = ({ data, errors, meta: { cursor } }: Papa.ParseStepResult<string[][]>) => {
    const [fields] = data;
    const last = fields.length - 1;
    // A carriage return that is not inside quotes belongs to the line break.
    if (fields[last].endsWith('\r')) {
      const mayBeQuoted = /["\s]/.test(text.slice(cursor - 3, cursor - 2)) || text[cursor - 2] !== '\r';
      if (!mayBeQuoted || !quotedFields(text, start, fields, delimiter)[last]) fields[last] = fields[last].slice(0, -1);
    }
    start = cursor;
    if (!visit(fields, cursor, errors.length > 0)) parser.abort();
  };
  const parser = new Papa.Parser({ delimiter, newline, step, fastMode: false });
  const { errors } = parser.parse(text, 0, true) as Papa.ParseResult<never>;
  return { isMalformed: errors.length > 0 };
}
