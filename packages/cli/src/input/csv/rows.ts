import { DeltaError } from '@deltawright/schema';
import type { InputFlags } from '../options.ts';
import { placeOf } from '../places.ts';
import { CR, checkUtf8, cutRows, type RowCutter, SPACE, utf8Chunks } from '../text/utf8.ts';
import { findHeader, type Header } from './header.ts';
import { fieldCount, isQuotedEmpty, RecordSplitter, type Records, textAt, textsOf } from './records.ts';

const TOTALS_LABEL = /^\s*(?:grand |sub-?)?totals?:?\s*$/i;
const NEWLINE_SAMPLE_BYTES = 2 ** 18;

/** The rows of one chunk, without blank ones. It is overwritten by the next. */
export interface CsvRows extends Pick<Records, 'bytes' | 'bounds'> {
  readonly header: Header;
  /** For each row that has the header's fields, where its bounds begin. */
  readonly firsts: readonly number[];
  readonly lines: readonly number[];
  /** The rows that do not. */
  readonly ragged: readonly { line: number; texts: string[] }[];
}

/** Yields at least once, unless the file is blank. Only a file without rows yields none at first. */
export async function* csvRows(
  chunks: AsyncIterable<Buffer>,
  fileName: string,
  flags: InputFlags,
): AsyncGenerator<CsvRows> {
  const cutter = new CsvCutter(fileName, flags);
  for await (const rows of cutRows(utf8Chunks(chunks, fileName, flags.encoding), fileName, cutter))
    if (rows) yield rows;
}

class CsvCutter implements RowCutter<CsvRows | undefined> {
  readonly advice = 'Check that the file is CSV, and that every quote is closed.';
  readonly #fileName: string;
  readonly #flags: InputFlags;
  #body?: { header: Header; splitter: RecordSplitter };
  /** Of the latest row, if it is labelled as totals. */
  #totalsLine: number | undefined;

  constructor(fileName: string, flags: InputFlags) {
    this.#fileName = fileName;
    this.#flags = flags;
  }

  get line(): number {
    return this.#body?.splitter.line ?? 1;
  }

  cut(given: Buffer, isLast: boolean): { rows: CsvRows | undefined; used: number } {
    const newline = this.#body?.header.dialect.newline ?? newlineOf(given, isLast);
    const bytes = isLast && newline === '\r' ? Buffer.concat([given.subarray(0, -1), Uint8Array.of(CR)]) : given;
    const start = this.#body ? 0 : this.#readHeader(bytes, newline, isLast);
    if (!this.#body) return { rows: undefined, used: 0 };
    const { header, splitter } = this.#body;
    const { rows: records, used } = splitter.split(bytes.subarray(start), isLast);
    const rows = sortOut(records, header, this.#flags.totals === 'skip');
    if (!this.#flags.totals) this.#checkLastRow(rows, isLast);
    return { rows: isLast || rows.lines.length + rows.ragged.length > 0 ? rows : undefined, used: start + used };
  }

  #checkLastRow(rows: CsvRows, isLast: boolean): void {
    const first = rows.firsts.at(-1);
    if (first !== undefined) this.#totalsLine = TOTALS_LABEL.test(textAt(rows, first)) ? rows.lines.at(-1) : undefined;
    if (!isLast || this.#totalsLine === undefined || rows.header.names.length === 1) return;
    throw new DeltaError(
      'DELTA_INVALID_VALUE',
      `${placeOf(this.#fileName, this.#totalsLine)}: the last row looks like totals. ` +
        'Pass --totals skip to leave it out, or --totals keep if it is data.',
    );
  }

  /** Returns where the rows begin. */
  #readHeader(bytes: Buffer, newline: '\n' | '\r', isLast: boolean): number {
    const lines = bytes.subarray(0, bytes.lastIndexOf(newline) + 1);
    checkUtf8(lines, this.#fileName, 1);
    const text = lines.toString();
    const header = findHeader(text, newline, this.#fileName, this.#flags);
    if (!header) {
      if (!isLast || text.trim() === '') return 0;
      const advice = 'Check --header-line, and that every quote is closed.';
      throw new DeltaError('DELTA_INVALID_VALUE', `${this.#fileName} ends before its header does. ${advice}`);
    }
    if (header.names.some((name) => name.includes('\0'))) {
      const advice = 'Check --format, or name its encoding, as in --encoding utf-16le.';
      throw new DeltaError('DELTA_INVALID_VALUE', `${this.#fileName} is not CSV text. ${advice}`);
    }
    const above = text.slice(0, header.end);
    const splitter = new RecordSplitter(this.#fileName, header.dialect, above.split(newline).length);
    this.#body = { header, splitter };
    return Buffer.byteLength(above);
  }
}

/** Old Macs end lines with a carriage return alone. Their fields may still hold line feeds. */
function newlineOf(bytes: Buffer, isLast: boolean): '\n' | '\r' {
  if (!bytes.includes(CR)) return '\n';
  const start = bytes.toString('latin1', 0, Math.min(bytes.length - Number(isLast), NEWLINE_SAMPLE_BYTES));
  return /^[^\r\n]*\r(?!\r?\n)/.test(start.replace(/"[^"]*"/g, '')) ? '\r' : '\n';
}

function sortOut(records: Records, header: Header, skipsTotals: boolean): CsvRows {
  const { bytes, bounds } = records;
  const { names, width } = header;
  const firstName = Buffer.from(names[0]);
  const firsts: number[] = [];
  const lines: number[] = [];
  const ragged: CsvRows['ragged'][number][] = [];
  for (let record = 0; record < records.lines.length; record++) {
    const first = records.firsts[record];
    const line = records.lines[record];
    const start = bounds[first];
    const length = bounds[first + 1] - 1 - start;
    if (skipsTotals && TOTALS_LABEL.test(textAt(records, first))) continue;
    const mayBeBlank = length === 0 || bytes[start] <= SPACE;
    const mayBeHeader =
      length === firstName.length &&
      bytes[start] === firstName[0] &&
      bytes[start + length - 1] === firstName[length - 1];
    if (mayBeBlank || mayBeHeader || fieldCount(records, record) !== names.length) {
      const texts = textsOf(records, record);
      if (texts.every((text, at) => isBlank(text) && (text !== '' || !isQuotedEmpty(records, first + at)))) continue;
      // Files that were joined end to end repeat their header.
      if (
        names.length > 1 &&
        texts.length >= names.length &&
        texts.every((text, at) => text.trim() === (names[at] ?? ''))
      )
        continue;
      if ((texts.length !== names.length && texts.length !== width) || !texts.slice(names.length).every(isBlank)) {
        ragged.push({ line, texts });
        continue;
      }
    }
    firsts.push(first);
    lines.push(line);
  }
  return { header, bytes, bounds, firsts, lines, ragged };
}

function isBlank(text: string): boolean {
  return text.trim() === '';
}
