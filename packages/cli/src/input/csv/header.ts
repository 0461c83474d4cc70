import { DeltaError, showValue } from '@deltawright/schema';
import { checkColumnCount } from '../limits.ts';
import type { InputFlags } from '../options.ts';
import { placeOf } from '../places.ts';
import { writtenTime } from '../text/dates.ts';
import { plainNumber } from '../text/numbers.ts';
import { type Dialect, parseRecords, quotedFields } from './records.ts';

/** Where two fit equally well, the earlier is the less likely to be part of the data. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLED_RECORDS = 200;
/** The most cells that a line above the header has, as in `Exported:,2026-03-04`. */
const MAX_TITLE_CELLS = 2;

export interface Header {
  readonly dialect: Dialect;
  /** Trimmed. Some may be empty. */
  readonly names: readonly string[];
  /** How many fields a row has: more than there are names if rows end in delimiters. */
  readonly width: number;
  readonly line: number;
  /** The first line that was passed over and is not blank. */
  readonly title?: string;
  /** Where the rows begin, in characters. */
  readonly end: number;
}

interface Line {
  readonly fields: readonly string[];
  readonly filled: number;
  readonly start: number;
  readonly end: number;
}

/** How the text looks under one delimiter. */
interface Reading {
  readonly dialect: Dialect;
  readonly lines: readonly Line[];
  readonly headerAt: number;
  /** Compared in order, higher first. */
  readonly merits: readonly number[];
}

/** Finds the delimiter and the header in whole lines from a file's start. Undefined if they hold no header yet. */
export function findHeader(
  text: string,
  newline: Dialect['newline'],
  fileName: string,
  flags: InputFlags,
): Header | undefined {
  const skipped = startOfLine(text, newline, flags.headerLine ?? 1);
  const body = text.slice(skipped);
  const hasTitles = flags.headerLine === undefined && !flags.columns;
  const readings = (flags.delimiter ? [flags.delimiter] : DELIMITERS)
    .map((delimiter) => readingOf(body, { delimiter, newline }, hasTitles))
    .filter((each) => each !== undefined);
  // A file of one column still ends a field at a comma, as its writer would have quoted one.
  const split = readings.filter(({ lines, headerAt }) => lines[headerAt].fields.length > 1);
  const best = split.sort(byMerits)[0] ?? readings.at(-1);
  if (!best) return undefined;
  const padded = withPadding(best, body);
  const { lines, headerAt } =
    padded.delimiter === best.dialect.delimiter ? best : (readingOf(body, padded, hasTitles) as Reading);
  const quotesAll = lines
    .slice(headerAt)
    .every((row) => !quotedFields(body, row.start, row.fields, padded.delimiter).includes(false));
  const dialect = { ...padded, quotesAll };
  const { fields, start, end } = lines[headerAt];
  const line = text.slice(0, skipped + start).split(newline).length;
  const names = (flags.columns ?? fields).map((name) => name.trim());
  checkColumnCount(names.length, fileName);
  // Spreadsheets pad lines with delimiters. A last column without a name counts only if it holds something.
  while (names.at(-1) === '' && !lines.some((row) => row.fields[names.length - 1]?.trim())) names.pop();
  const width = rowWidth(lines.slice(flags.columns ? 0 : headerAt + 1), names.length, fields.length);
  if (flags.columns) return { dialect, names, width, line, end: skipped + start };
  const title = headerAt > 0 ? body.slice(lines[0].start, lines[0].end).trim() : undefined;
  return { dialect, names, width, line, title, end: skipped + end };
}

/** A first row of data would otherwise become the names of a new table's columns. */
export function checkNotData({ names, line }: Header, fileName: string, flags: InputFlags): void {
  if (flags.headerLine !== undefined || flags.columns) return;
  const value = names.find((name) => plainNumber(name, 'point') ?? plainNumber(name, 'comma') ?? writtenTime(name));
  if (value === undefined) return;
  throw new DeltaError(
    'DELTA_SCHEMA_MISMATCH',
    `${placeOf(fileName, line)}: ${showValue(value)} looks like data and not like a column's name. If the file has no ` +
      'header, name its columns with --columns. If it has one, give its line with --header-line.',
  );
}

function startOfLine(text: string, newline: string, line: number): number {
  let start = 0;
  for (let at = 1; at < line && start < text.length; at++) start = text.indexOf(newline, start) + 1;
  return start;
}

function readingOf(text: string, dialect: Dialect, hasTitles: boolean): Reading | undefined {
  const lines: Line[] = [];
  let start = 0;
  const visit = (fields: string[], end: number) => {
    const filled = fields.filter((field) => field.trim() !== '').length;
    if (filled > 0) lines.push({ fields, filled, start, end });
    start = end;
    return lines.length < SAMPLED_RECORDS;
  };
  parseRecords(text, dialect, visit);
  if (lines.length === 0) return undefined;
  const width = commonestWidth(lines);
  const fullest = lines.reduce((most, { filled }) => Math.max(most, Math.min(filled, width)), 0);
  const firstFull = hasTitles ? lines.findIndex((line) => !isTitle(line, fullest)) : 0;
  const headerAt = Math.max(0, firstFull);
  const agreeing = lines.slice(headerAt).map(({ fields }) => fields.length === width);
  const startsWell = agreeing[0] && agreeing[1] !== false;
  const merits = [Number(startsWell), -headerAt, agreeing.filter(Boolean).length, width];
  return { dialect, lines, headerAt, merits };
}

/** A title fills far fewer cells than the fullest row. The header `,value` of an unnamed index is none. */
function isTitle({ fields, filled }: Line, fullest: number): boolean {
  if (filled === 1 && fullest === 2) return fields[0] !== '';
  return filled <= MAX_TITLE_CELLS && (2 * filled < fullest || (2 * filled === fullest && fields.length === filled));
}

function commonestWidth(lines: readonly Line[]): number {
  const counts = new Map<number, number>();
  for (const { fields } of lines) counts.set(fields.length, (counts.get(fields.length) ?? 0) + 1);
  // Titles may outnumber the rows of a short file, so lines of one field count only if they reach its end.
  if (lines.slice(-2).every(({ fields }) => fields.length > 1)) counts.delete(1);
  const [[width]] = [...counts].sort(([, left], [, right]) => right - left);
  return width;
}

/** One row's spare empty field may come of a stray delimiter that has shifted its values. A file's habit does not. */
function rowWidth(rows: readonly Line[], nameCount: number, headerWidth: number): number {
  if (rows.length === 0) return nameCount;
  const usual = commonestWidth(rows);
  const padded = rows.filter(({ fields }) => fields.length === usual && !fields.slice(nameCount).join('').trim());
  const isHabit = usual === headerWidth || (padded.length > 1 && 2 * padded.length > rows.length);
  return isHabit ? Math.max(usual, nameCount) : nameCount;
}

function byMerits({ merits: left }: Reading, { merits: right }: Reading): number {
  return left.map((merit, at) => right[at] - merit).find((difference) => difference !== 0) ?? 0;
}

/** In a file typed as `id, name`, the space is part of the delimiter. */
function withPadding({ dialect, lines, headerAt }: Reading, text: string): Dialect {
  const { fields, start } = lines[headerAt];
  if (fields.length === 1 || !fields.slice(1).every((field) => field.startsWith(' '))) return dialect;
  const padded = { ...dialect, delimiter: `${dialect.delimiter} ` };
  const rows = readingOf(text.slice(start), padded, false)?.lines ?? [];
  return rows.every((row) => row.fields.length === fields.length) ? padded : { ...dialect, isPadded: true };
}
