import { showValue } from '@deltawright/schema';
import { invalidExpression } from './errors.ts';

/** In the global registry, so that the ES module and CommonJS copies of this package accept each other's templates. */
const SQL_BRAND = Symbol.for('deltawright.sql');

/** Spark SQL with values bound to it. Made by the `sql` template. */
export interface Sql {
  /** The text around the values: one more piece than there are values. */
  readonly strings: readonly string[];
  readonly values: readonly unknown[];
}

/** Spark SQL text, a `sql` template, or an object of equalities in which null means IS NULL and an array means IN. */
export type Condition = string | Sql | Record<string, unknown>;

/**
 * Spark SQL whose `${values}` are bound, never spliced into the text. A value takes the type of what it meets, an
 * array can stand for an IN list, and another `sql` template becomes part of this one, as if in parentheses.
 *
 * @example sql`status IN ${['draft', 'void']} AND at < ${new Date()}`
 */
export function sql(strings: TemplateStringsArray, ...values: unknown[]): Sql {
  if (!Array.isArray(strings) || strings.length !== values.length + 1) {
    throw invalidExpression('sql is a template tag. Write sql`id = 7`, with backticks and no parentheses.');
  }
  if (strings.some((piece) => typeof piece !== 'string')) {
    throw invalidExpression('The sql template has an escape that JavaScript cannot read. Double its backslash.');
  }
  const missing = values.indexOf(undefined);
  if (missing >= 0) {
    const place = showValue(strings[missing].slice(-40));
    throw invalidExpression(`The value after ${place} in the sql template is undefined. Pass a value, or null.`);
  }
  const template = { [SQL_BRAND]: true, strings: [...strings], values };
  return template;
}

export function isSql(value: unknown): value is Sql {
  return typeof value === 'object' && value !== null && SQL_BRAND in value;
}
