import Table from 'cli-table3';
import { printable } from './terminal.ts';

export interface GridColumn {
  readonly name: string;
  /** Numbers align to the right, and are never cut. */
  readonly isNumeric?: boolean;
}

/** On a screen that is too narrow, text is cut to this before the layout changes. */
const CUT_LENGTH = 40;

/** Rows as a table with borders. If it cannot fit `width`, each row becomes a list of names and values instead. */
export function grid(columns: readonly GridColumn[], rows: readonly string[][], width = Infinity): string {
  const names = columns.map(({ name }) => printable(name));
  const cells = rows.map((row) => row.map(printable));
  const draw = (shown: string[][]) => {
    const colAligns = columns.map(({ isNumeric }) => (isNumeric ? 'right' : 'left'));
    const table = new Table({ head: names, colAligns, style: { head: [], border: [], compact: true } });
    table.push(...shown);
    const text = `${table}\n`;
    // The top border has one narrow character for each column of the screen.
    return text.indexOf('\n') <= width ? text : undefined;
  };
  const isShort = (row: string[]) => row.every((cell) => cell.length <= width);
  return (
    (cells.every(isShort) ? draw(cells) : undefined) ??
    draw(cells.map((row) => row.map((cell, index) => (columns[index].isNumeric ? cell : cut(cell))))) ??
    (cells.length > 0
      ? cells.map((row) => labelled(names.map((name, i) => [name, row[i]]))).join('\n')
      : `${names.join('\n')}\n`)
  );
}

/** A line for each pair, with the values aligned. */
export function labelled(pairs: readonly (readonly [label: string, value: string])[]): string {
  const width = pairs.reduce((widest, [label]) => Math.max(widest, printable(label).length), 0);
  return pairs.map(([label, value]) => `${printable(label).padEnd(width)}  ${printable(value)}\n`).join('');
}

function cut(text: string): string {
  const start = Array.from(text.slice(0, 2 * CUT_LENGTH + 1));
  return start.length > CUT_LENGTH ? `${start.slice(0, CUT_LENGTH - 1).join('')}…` : text;
}
