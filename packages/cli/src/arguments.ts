// Parsers of arguments and flags' values, as commander calls them: with the text, and what earlier uses of the flag gave.
import { existsSync, statSync } from 'node:fs';
import { parseTimestamp } from '@deltawright/schema';
import { InvalidArgumentError } from 'commander';

export type Pairs = Readonly<Record<string, string>>;

const SIZE_UNITS = ['', 'k', 'm', 'g'];

export function tableLocation(text: string): string {
  if (!existsSync(text) || statSync(text).isDirectory()) return text;
  throw new InvalidArgumentError('That is a file. Name the table, a folder or URL, before any files.');
}

export function wholeNumber(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 0 up.');
}

export function amount(text: string): number {
  if (/^\d{1,12}(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 up.');
}

export function byteCount(text: string): number {
  const [, digits, unit = ''] = /^([1-9]\d{0,11}) ?([kmg])?(?:i?b)?$/.exec(text.toLowerCase()) ?? [];
  if (digits) return Number(digits) * 1024 ** SIZE_UNITS.indexOf(unit);
  throw new InvalidArgumentError('Give a size such as 128MiB or 1GiB.');
}

/** An empty value is most often a shell variable that was never set. */
export function nonEmpty(text: string): string {
  if (text.trim() !== '') return text;
  throw new InvalidArgumentError('It is empty.');
}

export function instant(text: string): string {
  if (parseTimestamp(text)?.hasZone) return text;
  throw new InvalidArgumentError(
    'Give a time with its zone, such as 2026-03-09T08:30:00Z or 2026-03-09T09:30:00+01:00.',
  );
}

export function names(text: string, earlier: readonly string[] = []): string[] {
  const given = text.split(',').map((name) => name.trim());
  if (given.includes('')) throw new InvalidArgumentError('Give column names, separated by commas.');
  return [...earlier, ...given];
}

/** `name=value`, split at the first equals sign. */
export function pairs(example: string): (text: string, earlier?: Pairs) => Pairs {
  return (text, earlier = {}) => {
    const equals = text.indexOf('=');
    const name = text.slice(0, Math.max(equals, 0)).trim();
    if (name === '') throw new InvalidArgumentError(`Give a name, "=" and a value, such as ${example}.`);
    return withEntry(earlier, name, text.slice(equals + 1).trim());
  };
}

export const assignments = pairs(`"status = 'paid'"`);

/** Columns as SQL lists them: `id long not null, total decimal(12,2)`. A colon may follow a name. */
export function columnList(text: string, earlier: Pairs = {}): Pairs {
  return splitColumns(text).reduce((columns, column) => {
    const [, quoted, bare, type] = /^(?:`((?:[^`]|``)+)`|([^\s:`]+))[\s:]+(\S.*)$/s.exec(column.trim()) ?? [];
    if (!type)
      throw new InvalidArgumentError('Give each column a name and a type, such as "id long, total decimal(12,2)".');
    return withEntry(columns, bare ?? quoted.replaceAll('``', '`'), type);
  }, earlier);
}

/** Splits at the commas that are outside brackets and backticks. */
function splitColumns(text: string): string[] {
  const columns = [''];
  let depth = 0;
  for (const [piece] of text.matchAll(/`[^`]*`|./gs)) {
    if (piece === '(' || piece === '<') depth++;
    if (piece === ')' || piece === '>') depth--;
    if (piece === ',' && depth === 0) columns.push('');
    else columns[columns.length - 1] += piece;
  }
  return columns;
}

function withEntry(entries: Pairs, name: string, value: string): Pairs {
  if (Object.hasOwn(entries, name)) throw new InvalidArgumentError(`${name} is given twice.`);
  return { ...entries, [name]: value };
}
