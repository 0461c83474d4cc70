import type { DeltaType, Field } from '@deltawright/schema';
import { printable, type Terminal } from './terminal.ts';
import { isNumeric, jsonOf, textOf } from './values.ts';
import { counted } from './words.ts';

export interface RowOutputFlags {
  readonly format?: 'table' | 'csv' | 'jsonl';
  readonly json?: boolean;
  readonly limit?: number;
  readonly verbatim?: boolean;
}

type Row = Readonly<Record<string, unknown>>;

interface Column {
  readonly name: string;
  readonly type?: DeltaType;
}

interface Layout {
  /** Called at least once, even with no rows. */
  page(rows: readonly Row[], isFirst: boolean): string;
  note?(): string | undefined;
}

/** A table on a screen ends here unless `--limit` says otherwise. */
const SCREEN_ROWS = 100;
const PAGE_ROWS = 500;
const FORMULA_START = /^\s*[=+\-@]|^[\t\r]/;
/** Such as a negative amount or a telephone number, which can call nothing. */
const DIGITS_ALONE = /^[+-][\d ().,-]*$/;

/** Streams rows to standard output. `read` is given the most rows that it need yield. */
export async function printRows(
  terminal: Terminal,
  fields: readonly Field[],
  read: (limit: number | undefined) => AsyncIterable<Row>,
  flags: RowOutputFlags,
): Promise<void> {
  const format = flags.json ? 'jsonl' : (flags.format ?? 'table');
  const isPreview = format === 'table' && terminal.stdout.isTTY && flags.limit === undefined;
  const limit = isPreview ? SCREEN_ROWS : flags.limit;
  const page: Row[] = [];
  let layout: Layout | undefined;
  const print = async () => {
    const isFirst = !layout;
    layout ??= await LAYOUTS[format](columnsOf(fields, page[0]), terminal, flags);
    await terminal.stream(layout.page(page.splice(0), isFirst));
  };
  let count = 0;
  let hasMore = false;
  for await (const row of read(isPreview ? SCREEN_ROWS + 1 : limit)) {
    hasMore = count++ === limit;
    if (hasMore) break;
    if (page.push(row) === PAGE_ROWS) await print();
  }
  if (page.length > 0 || !layout) await print();
  const note = layout?.note?.();
  if (note) terminal.warn(note);
  if (!isPreview) return;
  const more = `The first ${SCREEN_ROWS} rows. For more, pass --limit, --format csv or --json.`;
  terminal.warn(hasMore ? more : counted(count, 'row'));
}

/** The rows have the last word, as theirs may be an earlier or later schema than the one described. */
function columnsOf(fields: readonly Field[], row: Row | undefined): readonly Column[] {
  if (!row) return fields;
  const known = fields.filter(({ name }) => Object.hasOwn(row, name));
  const others = Object.keys(row).filter((name) => !known.some((field) => field.name === name));
  return [...known, ...others.map((name) => ({ name }))];
}

const LAYOUTS = { table: tableLayout, csv: csvLayout, jsonl: jsonLinesLayout };

async function tableLayout(columns: readonly Column[], { stdout }: Terminal): Promise<Layout> {
  const { grid } = await import('./grid.ts');
  const heads = columns.map(({ name, type }) => ({ name, isNumeric: isNumeric(type) }));
  const cells = (row: Row) => columns.map(({ name, type }) => (row[name] === null ? 'NULL' : textOf(row[name], type)));
  return { page: (rows) => grid(heads, rows.map(cells), stdout.columns || undefined) };
}

function jsonLinesLayout(columns: readonly Column[]): Layout {
  const keys = columns.map(({ name }) => `${JSON.stringify(name)}:`);
  const line = (row: Row) => printable(`{${columns.map(({ name, type }, i) => keys[i] + jsonOf(row[name], type))}}`);
  return { page: (rows) => rows.map((row) => `${line(row)}\n`).join('') };
}

/** RFC 4180, in which null is nothing and the empty string is `""`. */
function csvLayout(columns: readonly Column[], { stdout }: Terminal, { verbatim }: RowOutputFlags): Layout {
  let guarded = 0;
  const quoted = (text: string) => {
    const shown = stdout.isTTY ? printable(text) : text;
    // Spreadsheets in many countries split at semicolons or tabs.
    return /[",;\t\r\n]|^\s|\s$|^$/.test(shown) ? `"${shown.replaceAll('"', '""')}"` : shown;
  };
  const asText = (text: string) => {
    if (verbatim || !FORMULA_START.test(text) || DIGITS_ALONE.test(text)) return quoted(text);
    guarded++;
    return quoted(`'${text}`);
  };
  const cell = (value: unknown, type: DeltaType | undefined) => {
    if (value === null) return '';
    const text = textOf(value, type);
    return type === undefined || type.kind === 'string' ? asText(text) : quoted(text);
  };
  const header = `${columns.map(({ name }) => asText(name))}\n`;
  const line = (row: Row) => `${columns.map(({ name, type }) => cell(row[name], type))}\n`;
  return {
    page: (rows, isFirst) => (isFirst ? header : '') + rows.map(line).join(''),
    note: () =>
      guarded === 0
        ? undefined
        : `Put ' before ${counted(guarded, 'value')} that a spreadsheet would run as a formula. For the exact text, pass --verbatim.`,
  };
}
