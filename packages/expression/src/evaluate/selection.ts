import { type Batch, type Column, columnOf, NULL, OMITTED, takeColumn } from '@deltawright/columnar';
import type { Relation } from '../expr.ts';

/** Row `i` of the target goes with row `i` of the source. A batch needs only the columns that are used. */
export interface Rows {
  readonly length: number;
  readonly t?: Batch;
  readonly s?: Batch;
}

/** At least one row, whose columns are gathered when first read. */
export interface Selection {
  readonly length: number;
  column(relation: Relation, name: string): Column;
}

export function selectAll(rows: Rows): Selection {
  return select(rows.length, (relation, name) =>
    withoutOmitted(columnOf(rows[relation] ?? { length: 0, columns: new Map() }, name)),
  );
}

function select(length: number, load: Selection['column']): Selection {
  const loaded = new Map<string, Column>();
  return {
    length,
    column(relation, name) {
      const column = loaded.get(relation + name) ?? load(relation, name);
      loaded.set(relation + name, column);
      return column;
    },
  };
}

export function narrow(selection: Selection, rows: Uint32Array): Selection {
  if (rows.length === selection.length) return selection;
  return select(rows.length, (relation, name) => takeColumn(selection.column(relation, name), rows));
}

function withoutOmitted(column: Column): Column {
  const nulls = column.nulls?.includes(OMITTED) ? column.nulls.map((flag) => (flag === 0 ? 0 : NULL)) : column.nulls;
  if (column.layout === 'struct') return { ...column, nulls, children: column.children.map(withoutOmitted) };
  return column.layout === 'list' ? { ...column, nulls, items: withoutOmitted(column.items) } : { ...column, nulls };
}
