import { isDeepStrictEqual } from 'node:util';
import {
  type Batch,
  type Column,
  columnOf,
  NULL,
  OMITTED,
  omittedColumn,
  patchColumn,
  projectBatch,
  takeBatch,
  valueReader,
} from '@deltawright/columnar';
import { columnRules, type Snapshot } from '@deltawright/core';
import {
  bindAssignment,
  bindCondition,
  columnRef,
  columnsUsed,
  compare,
  type Expr,
  evaluate,
  sql,
} from '@deltawright/expression';
import type { WriteContext } from '@deltawright/rebase';
import {
  DeltaError,
  declaredType,
  type Field,
  formatType,
  type InvalidValue,
  limitOf,
  quoteName,
} from '@deltawright/schema';
import { omittedRows } from '../columns.ts';
import { addFaults, rowsFailing, type Screened, throwFirst, withLengthLimits } from './faults.ts';
import { withIdentities } from './identity.ts';

/** Changes every part of a time, from the year to the millisecond. */
const CLOCK_SHIFT_MS = Date.UTC(1971, 3, 3, 1, 1, 1, 1);

interface Filler {
  readonly field: Field;
  readonly value: Expr;
}

interface Check {
  readonly condition: Expr;
  readonly expected: string;
  readonly reason: string;
}

/** Whether rows are new to the table, or new forms of rows that it has. */
export type Origin = 'insert' | 'update';

/** What a table's definition asks of each row that is written, and the values that it supplies. */
export class RowRules {
  /** The columns that have a value even if a row leaves them out. */
  readonly supplied: ReadonlySet<string>;
  readonly generated: ReadonlySet<string>;
  readonly identities: ReadonlySet<string>;
  /** False if types and NOT NULL are all that the table asks. */
  readonly hasAny: boolean;
  readonly #snapshot: Snapshot;
  readonly #defaults: readonly Filler[];
  readonly #generators: readonly Filler[];
  readonly #checks: readonly Check[];
  /** Those that must wait for identity values. */
  readonly #lateChecks: readonly Check[];

  /** Throws if a rule uses SQL that we lack. */
  constructor(snapshot: Snapshot, nowMs: number) {
    const rules = columnRules(snapshot);
    const scope = { t: snapshot.schema.fields, nowMs };
    const filler = (kind: string, own: typeof scope) => (rule: { field: Field; sql: string }) => ({
      ...rule,
      value: explained(`${kind} of ${quoteName(rule.field.name)}`, () =>
        bindAssignment(sqlOf(rule.sql), rule.field, own),
      ),
    });
    const generated = rules.generated.map(filler('generation expression', scope));
    const checks = [
      ...generated.map(({ field, value, sql: text }) => ({
        // Storing a char or varchar may add or cut spaces at its end.
        condition: limitOf(declaredType(field))
          ? bindCondition(`rtrim(${quoteName(field.name)}) <=> rtrim(CAST((${text}\n) AS STRING))`, scope)
          : compare('<=>', columnRef('t', field), value),
        expected: `${quoteName(field.name)} to equal ${text}`,
        reason: 'Leave the generated column out, and it is computed.',
      })),
      ...rules.checks.map(({ name, kind, sql: text }) => ({
        condition: explained(`${kind} ${name}`, () => bindCondition(text, scope)),
        expected: `a row that satisfies the ${kind} ${name} (${text})`,
        reason: 'A condition that is null counts as false.',
      })),
    ];
    this.#snapshot = snapshot;
    this.#defaults = rules.defaults.map(filler('default', { t: [], nowMs }));
    this.#generators = generated;
    this.generated = new Set(generated.map(({ field }) => field.name));
    this.identities = new Set(rules.identity.map(({ field }) => field.name));
    this.supplied = new Set([...this.#defaults.map(({ field }) => field.name), ...this.generated, ...this.identities]);
    this.hasAny = this.supplied.size + checks.length > 0;
    const isLate = ({ condition }: Check) => columnsUsed(condition, 't').some((name) => this.identities.has(name));
    this.#checks = checks.filter((check) => !isLate(check));
    this.#lateChecks = checks.filter(isLate);
  }

  /** Throws for a new table that could take no row, or whose generated values would depend on when they are computed. */
  static checkNew(snapshot: Snapshot, nowMs: number): void {
    const [now, later] = [nowMs, nowMs + CLOCK_SHIFT_MS].map((time) => new RowRules(snapshot, time));
    for (const [index, { field, value }] of now.#generators.entries()) {
      if (isDeepStrictEqual(value, later.#generators[index].value)) continue;
      const message = `The generated column ${quoteName(field.name)} reads the clock, so its values could not be checked. Make it a default.`;
      throw new DeltaError('DELTA_INVALID_SCHEMA', message);
    }
  }

  /** Fills in what the rows leave out, but for identity values, and finds the rows that break a rule. */
  screen(rows: Batch, origin: Origin): Screened {
    const { fields } = this.#snapshot.schema;
    const columns = new Map(rows.columns);
    for (const { name, type } of fields) if (!columns.has(name)) columns.set(name, omittedColumn(type, rows.length));
    // Generated columns read the others as they are stored.
    const plain = withLengthLimits(filled({ length: rows.length, columns }, this.#defaults), fields);
    const generatedFields = this.#generators.map(({ field }) => field);
    const { batch, faults: more } = withLengthLimits(filled(plain.batch, this.#generators), generatedFields);
    const faults = addFaults(plain.faults, more);
    for (const field of fields) addFaults(faults, this.#nullFaults(field, columnOf(batch, field.name)));
    if (origin === 'insert') addFaults(faults, this.#explicitIdentities(batch));
    for (const check of this.#checks) addFaults(faults, rowsFailing(check.condition, batch, check));
    return { batch, faults };
  }

  /** Completes rows that `screen` has passed. */
  async finish(context: WriteContext, screened: Batch): Promise<Batch> {
    const batch = await withIdentities(context, this.#snapshot, screened);
    for (const check of this.#lateChecks) throwFirst(rowsFailing(check.condition, batch, check));
    return batch;
  }

  /** The rows as they are stored. Throws for the first that breaks a rule. */
  enforce(context: WriteContext, rows: Batch, origin: Origin): Promise<Batch> {
    const { batch, faults } = this.screen(rows, origin);
    throwFirst(faults);
    return this.finish(context, batch);
  }

  *#nullFaults({ name, type, nullable }: Field, { nulls }: Column): Generator<[number, InvalidValue]> {
    const isIdentity = this.identities.has(name);
    if (!nulls || (nullable && !isIdentity)) return;
    const fault = { column: name, expected: `${formatType(type)} not null` };
    for (let row = 0; row < nulls.length; row++) {
      if (nulls[row] === NULL) yield [row, { ...fault, value: null }];
      else if (nulls[row] === OMITTED && !isIdentity) {
        yield [row, { ...fault, value: undefined, reason: 'The row is new to the table, so it must have this field.' }];
      }
    }
  }

  *#explicitIdentities(batch: Batch): Generator<[number, InvalidValue]> {
    for (const { field, allowsExplicit } of columnRules(this.#snapshot).identity) {
      if (allowsExplicit) continue;
      const read = valueReader(columnOf(batch, field.name));
      const fault = {
        column: field.name,
        expected: 'no value',
        reason: 'Leave it out: the table always generates this identity.',
      };
      for (let row = 0; row < batch.length; row++) if (read(row) !== null) yield [row, { ...fault, value: read(row) }];
    }
  }
}

function filled(batch: Batch, fillers: readonly Filler[]): Batch {
  const columns = new Map(batch.columns);
  for (const { field, value } of fillers) columns.set(field.name, fill(columnOf(batch, field.name), value, batch));
  return { length: batch.length, columns };
}

function fill(column: Column, value: Expr, batch: Batch): Column {
  const rows = omittedRows(column);
  if (rows.length === 0) return column;
  const t = takeBatch(projectBatch(batch, columnsUsed(value, 't')), rows);
  const values = evaluate(value, { length: rows.length, t });
  return rows.length === column.length ? values : patchColumn(column, rows, values);
}

function sqlOf(text: string) {
  return sql(Object.assign([text], { raw: [text] }));
}

/** The caller did not write this SQL, and must be told where it is from. */
function explained(rule: string, bind: () => Expr): Expr {
  try {
    return bind();
  } catch (cause) {
    if (!(cause instanceof DeltaError)) throw cause;
    throw new DeltaError(
      cause.code,
      `The table's ${rule} cannot be applied, so no row can be written: ${cause.message}`,
      { cause },
    );
  }
}
