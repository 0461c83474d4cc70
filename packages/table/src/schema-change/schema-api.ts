import type { TableChange } from '@deltawright/core';
import type { CommitOptions, WriteResult } from '@deltawright/rebase';
import { declaredType, isRecord, parseSchema, type SchemaSpec, type StructType, showValue } from '@deltawright/schema';
import { COMMIT_OPTIONS, checkOptions, invalidArgument } from '../check-options.ts';
import type { SchemaOptions, TablePropertyValues } from '../options.ts';
import { RowApi } from '../row-api.ts';
import type { TableSession } from '../table-session.ts';
import { alterRequest } from './alter.ts';
import { newColumns, pathOf } from './paths.ts';

/**
 * The methods that change a table's definition. A column is a name or a dotted path, in which `element`, `key` and
 * `value` lead into arrays and maps.
 */
export class SchemaApi<Spec extends SchemaSpec> extends RowApi<Spec, CommitOptions, WriteResult, SchemaOptions> {
  readonly #session: TableSession;

  constructor(session: TableSession) {
    super(session);
    this.#session = session;
  }

  /** Adds nullable columns, which are null in the rows that the table has. */
  addColumns(columns: SchemaSpec, options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('addColumns', options, (schema) => ({ fields: newColumns(schema, record(columns)) }));
  }

  /** Needs column mapping. No data file changes. */
  renameColumn(column: string, to: string, options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('renameColumn', options, (schema) => ({
      path: pathOf(schema, text(column)),
      to: text(to),
    }));
  }

  /** Needs column mapping. The values stay in the data files until those are rewritten. */
  dropColumn(column: string, options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('dropColumn', options, (schema) => ({ path: pathOf(schema, text(column)) }));
  }

  /** Gives a column a type that holds all of its values. Needs type widening, unless only a length changes. No data file changes. */
  widenColumn(column: string, type: string, options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('widenColumn', options, (schema) => ({
      path: pathOf(schema, text(column)),
      type: declaredType(parseSchema({ column: type }).fields[0]),
    }));
  }

  /** Adds a CHECK constraint in Spark SQL, which every row must satisfy already. */
  addConstraint(name: string, condition: string, options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('addConstraint', options, () => ({ name: text(name), sql: text(condition) }));
  }

  /** Removes a CHECK constraint. */
  dropConstraint(name: string, options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('dropConstraint', options, () => ({ name: text(name) }));
  }

  /** A property that turns a feature on also adds that feature to the protocol. */
  setProperties(properties: TablePropertyValues, options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('setProperties', options, () => ({ properties: record(properties) }));
  }

  /** Removes table properties. */
  unsetProperties(names: readonly string[], options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('unsetProperties', options, () => ({ names: texts(names) }));
  }

  /** Turns a table feature on, such as `'deletionVectors'`. Engines that lack it can then no longer use the table. */
  enableFeature(feature: string, options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('enableFeature', options, () => ({ feature: text(feature) }));
  }

  /** Sets the columns that `optimize()` clusters by. None ends clustering. */
  clusterBy(columns: readonly string[], options?: CommitOptions): Promise<WriteResult> {
    return this.#alter('clusterBy', options, () => ({ columns: texts(columns) }));
  }

  async #alter<Kind extends TableChange['kind']>(
    kind: Kind,
    options: CommitOptions | undefined,
    details: (schema: StructType) => Omit<Extract<TableChange, { kind: Kind }>, 'kind'>,
  ): Promise<WriteResult> {
    checkOptions(kind, options, COMMIT_OPTIONS);
    const changeFor = (schema: StructType) => ({ kind, ...details(schema) }) as unknown as TableChange;
    return this.#session.write(alterRequest(kind, changeFor), options, kind);
  }
}

function text(value: string): string {
  if (typeof value === 'string') return value;
  throw invalidArgument(`Expected a string, not ${showValue(value)}.`);
}

function texts(values: readonly string[]): string[] {
  if (Array.isArray(values)) return values.map(text);
  throw invalidArgument(`Expected an array of names, not ${showValue(values)}.`);
}

function record<Values extends object>(values: Values): Values {
  if (isRecord(values)) return values;
  throw invalidArgument(`Expected an object, not ${showValue(values)}.`);
}
