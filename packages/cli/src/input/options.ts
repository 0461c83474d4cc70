import { InvalidArgumentError, Option } from 'commander';

export const FORMATS = ['csv', 'jsonl', 'json', 'parquet'] as const;
export type Format = (typeof FORMATS)[number];
export type DateOrder = 'dmy' | 'mdy' | 'ymd';
export type DecimalMark = 'point' | 'comma';

/** What `inputOptions` parse to. */
export interface InputFlags {
  readonly format?: Format;
  readonly encoding?: string;
  readonly delimiter?: string;
  readonly headerLine?: number;
  readonly columns?: readonly string[];
  readonly totals?: 'skip' | 'keep';
  readonly null?: readonly string[];
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  readonly timezone?: string;
  readonly type?: Readonly<Record<string, string>>;
  readonly ignoreExtraColumns?: boolean;
  readonly rejects?: string;
}

/** The flags of every command that loads files. */
export const inputOptions: readonly Option[] = [
  new Option('--format <format>', 'the format of the files (default: by extension, else by content)').choices(FORMATS),
  new Option('--encoding <name>', 'the encoding of text files, such as windows-1252 (default: utf-8)').argParser(
    encoding,
  ),
  new Option('--delimiter <character>', "what separates CSV fields, or 'tab' (default: detected)").argParser(delimiter),
  new Option('--header-line <number>', 'the line of the CSV header, from 1 (default: detected)').argParser(lineNumber),
  new Option('--columns <names>', 'names for a CSV file that has no header, separated by commas').argParser((names) =>
    names.split(','),
  ),
  new Option('--totals <action>', 'what to do with CSV rows whose first field is Total').choices(['skip', 'keep']),
  new Option('--null <text>', 'CSV text that means null, such as NA (repeatable)').argParser(
    (text, earlier: string[] = []) => [...earlier, text],
  ),
  new Option('--decimal <mark>', 'the decimal mark: comma reads 1.234,5 (default: detected)').choices([
    'point',
    'comma',
  ]),
  new Option('--date-order <order>', 'how to read 03/04/2026 (default: detected)').choices(['dmy', 'mdy', 'ymd']),
  new Option('--timezone <zone>', 'the zone of times that name none, such as UTC or Europe/Berlin').argParser(timezone),
  new Option('--type <column=type>', 'a type to use instead of the inferred one (repeatable)').argParser(columnType),
  new Option('--ignore-extra-columns', 'leave out columns that the table does not have'),
  new Option('--rejects <file>', 'write bad rows to this JSON Lines file and load the others'),
].map((option) => option.helpGroup('Input options:'));

function encoding(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new InvalidArgumentError('Give an encoding such as utf-8, utf-16le or windows-1252.');
  }
}

function delimiter(text: string): string {
  if (text === 'tab' || text === '\\t') return '\t';
  if (/^[^"\r\n\0\u0080-\uffff]$/.test(text)) return text;
  throw new InvalidArgumentError("Give one ASCII character other than a quote or a line break, or 'tab'.");
}

function lineNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1.');
}

function timezone(timeZone: string): string {
  if (/^[+-](0\d|1[0-4]):[0-5]\d$/.test(timeZone)) return timeZone;
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone;
  } catch {
    throw new InvalidArgumentError('Give UTC, an offset such as +02:00, or a name such as Europe/Berlin.');
  }
}

function columnType(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, type] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError("Give a column and its type, such as zip=string or 'total=decimal(12,2)'.");
  return { ...earlier, [name]: type };
}
