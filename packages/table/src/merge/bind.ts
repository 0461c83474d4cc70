import { type Batch, columnOf, patchColumn, takeColumn } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import {
  and,
  bindCondition,
  columnRef,
  compare,
  type Expr,
  type Join,
  type Scope,
  splitJoin,
  TRUE,
} from '@deltawright/expression';
import {
  DeltaError,
  type Field,
  field,
  findField,
  isSlip,
  showValue,
  suggestNames,
  typesWithin,
} from '@deltawright/schema';
import { bindInsert, bindUpdate, type RowBuilder } from '../assignments.ts';
import { invalidArgument } from '../check-options.ts';
import { columnLeft, columnsNamed, namesOf, omittedRows } from '../columns.ts';
import { RowRules } from '../rules/row-rules.ts';
import { keepingIdentity } from '../rules/update-rows.ts';
import type { SpooledSource } from '../spooled-source.ts';
import {
  type ClauseKind,
  type ClauseSpec,
  expressionsOf,
  isKeyList,
  type MergeSpec,
  namesIn,
  partsSeeingSource,
} from './spec.ts';

export interface Clause {
  readonly when: Expr;
  /** Absent for a delete. */
  readonly builder?: RowBuilder;
}

/** A MERGE bound to one schema and one source. */
export interface BoundMerge extends Record<ClauseKind, readonly Clause[]> {
  readonly join: Join;
  readonly latestBy: readonly string[];
  readonly rules: RowRules;
  readonly sourceFields: readonly Field[];
}

export function bindMerge(spec: MergeSpec, snapshot: Snapshot, source: SpooledSource): BoundMerge {
  const target = snapshot.schema.fields;
  const keys = isKeyList(spec.on) ? columnsNamed(target, spec.on, 'on') : [];
  const unfit = keys.find(({ type }) =>
    [...typesWithin(type)].some(({ kind }) => kind === 'map' || kind === 'variant'),
  );
  if (unfit)
    throw invalidArgument(`The column ${showValue(unfit.name)} cannot be a key: maps and variants have no equality.`);
  const latestBy = spec.latestBy ? columnsNamed(target, spec.latestBy, 'latestBy') : [];
  const sourceFields = sourceFieldsOf(spec, snapshot, source, [...keys, ...latestBy]);
  const { nowMs } = spec;
  const scopes: Record<ClauseKind, Scope> = {
    matched: { t: target, s: sourceFields, nowMs },
    notMatched: { s: sourceFields, nowMs },
    notMatchedBySource: { t: target, nowMs },
  };
  const on = isKeyList(spec.on)
    ? and(...keys.map((key) => compare('<=>', columnRef('t', key), columnRef('s', key))))
    : bindCondition(spec.on, scopes.matched);
  const join = splitJoin(on);
  if (latestBy.length > 0 && join.keys.length === 0) {
    throw invalidArgument('latestBy needs a key. Give on as column names, or as a condition such as t.id = s.id.');
  }

  const rules = new RowRules(snapshot, nowMs);
  const bindClause = ({ kind, action, where, assignments = {} }: ClauseSpec): Clause => {
    const scope = scopes[kind];
    const when = where === undefined ? TRUE : bindCondition(where, scope);
    if (action === 'delete') return { when };
    if (action === 'assign') checkNoForgottenTemplate(assignments, scopes.matched);
    else checkNoLostColumn(source, snapshot);
    if (kind === 'notMatched') {
      return {
        when,
        builder: action === 'assign' ? bindInsert(assignments, target, scope) : copyOfSource(target, source),
      };
    }
    const { generated } = rules;
    const update =
      action === 'assign'
        ? bindUpdate(assignments, target, scope, generated)
        : copyOverTarget(target, source, generated);
    return { when, builder: keepingIdentity(update, snapshot, rules) };
  };
  const ofKind = (kind: ClauseKind) => spec.clauses.filter((clause) => clause.kind === kind).map(bindClause);
  return {
    join,
    latestBy: namesOf(latestBy),
    rules,
    sourceFields,
    matched: ofKind('matched'),
    notMatched: ofKind('notMatched'),
    notMatchedBySource: ofKind('notMatchedBySource'),
  };
}

/**
 * The fields that rows have, and as nulls those that are asked for and that no row has. A flag that only some rows
 * carry may be absent from a whole batch. In an assignment, or nearly spelling another field, such a name is a slip.
 */
function sourceFieldsOf(spec: MergeSpec, snapshot: Snapshot, source: SpooledSource, needed: readonly Field[]): Field[] {
  const fields = source.fields(snapshot);
  const target = snapshot.schema.fields;
  if (source.length > 0) {
    const assigned = namesIn(spec.clauses.flatMap(expressionsOf), 's');
    const unknown = [...namesIn(partsSeeingSource(spec), 's')]
      .filter((name) => !source.has(name) && !findField(target, name))
      .find((name) => assigned.has(name) || isSlip(name, namesOf([...fields, ...target])));
    if (unknown) {
      throw new DeltaError(
        'DELTA_INVALID_EXPRESSION',
        `No source row has the field ${showValue(unknown)}, which the merge uses. ${suggestNames(unknown, namesOf(fields))} ` +
          'If rows may lack it, give it to them as null.',
      );
    }
  }
  const inserts = spec.clauses.filter(({ kind }) => kind === 'notMatched');
  const unqualified = [...namesIn(inserts.flatMap((clause) => [clause.where, ...expressionsOf(clause)]))];
  const wanted = [
    ...namesOf(needed),
    ...namesIn(partsSeeingSource(spec), 's'),
    // An empty source shows no fields, yet an insert clause can name only the source's.
    ...(source.length === 0 ? unqualified : []),
  ];
  for (const name of wanted) {
    if (!findField(fields, name))
      fields.push({ ...(findField(target, name) ?? field(name, { kind: 'void' })), nullable: true });
  }
  return fields;
}

/** `set: { name: 's.name' }` would write that text into every row. */
function checkNoForgottenTemplate(assignments: object, scope: Scope): void {
  for (const [name, value] of Object.entries(assignments)) {
    if (typeof value !== 'string') continue;
    for (const [, column] of value.matchAll(/(?<![\w.])[st]\.`?(\w+)/gi)) {
      if (!findField([...(scope.t ?? []), ...(scope.s ?? [])], column)) continue;
      throw invalidArgument(
        `The value for ${showValue(name)} is the plain string ${showValue(value)}, which looks like an expression. ` +
          'Write it as a sql`...` template. To store that very text, bind it as a value inside one.',
      );
    }
  }
}

function checkNoLostColumn(source: SpooledSource, snapshot: Snapshot): void {
  const [lost] = source.lostColumns(snapshot);
  if (lost !== undefined) throw columnLeft(lost);
}

function copyOfSource(target: readonly Field[], source: SpooledSource): RowBuilder {
  return {
    targetColumns: [],
    sourceColumns: namesOf(target).filter((name) => source.has(name)),
    build: ({ s }) => s as Batch,
  };
}

/** What a source row leaves out keeps the target's value, or if it is generated is computed again. */
function copyOverTarget(target: readonly Field[], source: SpooledSource, generated: ReadonlySet<string>): RowBuilder {
  const names = namesOf(target).filter((name) => source.has(name) || !generated.has(name));
  const needsTarget = (name: string) => !source.isComplete(name) && !generated.has(name);
  const pick = (name: string, t: Batch, s: Batch) => {
    if (!source.has(name)) return columnOf(t, name);
    const column = columnOf(s, name);
    if (!needsTarget(name)) return column;
    const omitted = omittedRows(column);
    return patchColumn(column, omitted, takeColumn(columnOf(t, name), omitted));
  };
  return {
    targetColumns: names.filter(needsTarget),
    sourceColumns: names.filter((name) => source.has(name)),
    build: ({ length, t, s }) => ({
      length,
      columns: new Map(names.map((name) => [name, pick(name, t as Batch, s as Batch)])),
    }),
  };
}
