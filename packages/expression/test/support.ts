import { columnFromValues, columnValues } from '@deltawright/columnar';
import { formatType, parseSchema, valueFromJs, valueToJs } from '@deltawright/schema';
import { expect } from 'vitest';
import { Binder } from '../src/bind/binder.ts';
import { bindCondition, evaluate, filterRows } from '../src/index.ts';
import { parse } from '../src/parse/parse.ts';

export const NOW_MS = Date.UTC(2024, 2, 9, 8, 30);

/** Rows of a target table, and ways to run expressions on them. */
export function tableOf(spec, rows: any[] = [{}]) {
  const { fields } = parseSchema(spec);
  const scope = { t: fields, nowMs: NOW_MS };
  const columnFor = ({ name, type }) =>
    columnFromValues(
      type,
      rows.map((row) => valueFromJs(row[name], type, name)),
    );
  const batch = { length: rows.length, columns: new Map(fields.map((each) => [each.name, columnFor(each)])) };
  const input = { length: rows.length, t: batch };
  const bind = (source) => new Binder(scope).bind(parse(source));
  const run = (expr) => columnValues(evaluate(expr, input)).map((value) => valueToJs(value, expr.type, 'string'));
  return {
    scope,
    input,
    bind,
    run,
    values: (source) => run(bind(source)),
    typeOf: (source) => formatType(bind(source).type),
    matching: (condition) => [...filterRows(bindCondition(condition, scope), input)],
  };
}

/** Matches an error by its code and a part of its message. */
export function failure(code: string, message: string | RegExp = '') {
  return expect.objectContaining({
    code,
    message: typeof message === 'string' ? expect.stringContaining(message) : expect.stringMatching(message),
  });
}
