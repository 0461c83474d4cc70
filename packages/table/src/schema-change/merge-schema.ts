import { type Batch, rowRange } from '@deltawright/columnar';
import { type Action, alterTable, type Snapshot } from '@deltawright/core';
import { viewWith, type WriteContext, withDefinition } from '@deltawright/rebase';
import {
  DeltaError,
  type DeltaType,
  type Field,
  findField,
  formatType,
  type SchemaSpec,
  sameType,
  showValue,
} from '@deltawright/schema';
import type { LoadedPlan, WriteRequest } from '../request.ts';
import type { BatchSource, Source } from '../source.ts';
import { SpooledSource } from '../spooled-source.ts';
import { type NewColumn, newColumns, typeAt } from './paths.ts';

const BATCH_ROWS = 2 ** 16;

export interface SchemaMerge {
  readonly source: Source;
  /** `true` infers the new columns' types from the rows. */
  readonly mergeSchema: true | SchemaSpec;
  /** Whether an extra field is meant to be stored, rather than only used by a clause. */
  isStored(name: string): boolean;
  /** The operation itself, which sees a table that has the new columns already. */
  load(source: BatchSource): WriteRequest['load'];
}

/** An operation that adds the columns that its rows need, in the same commit. */
export function mergingSchema({ source, mergeSchema, isStored, load }: SchemaMerge): WriteRequest {
  return {
    source,
    async load(context, start) {
      // Types are known only after the last row, and files need them before the first.
      const spooled = mergeSchema === true ? await SpooledSource.load(context, start, source) : undefined;
      try {
        const isNew = ({ name, type }: Field) =>
          !findField(start.schema.fields, name) && type.kind !== 'void' && isStored(name);
        const inferred = spooled
          ?.fields(start)
          .filter(isNew)
          .map((field) => ({ parent: [], field: { ...field, type: withoutVoidFields(field.type) } }));
        const additions = evolution(context, (snapshot) => inferred ?? declared(snapshot, mergeSchema as SchemaSpec));
        const plan = await load(spooled ? replayOf(spooled) : source)(context, viewWith(start, additions(start)));
        return evolving(plan, additions, spooled);
      } catch (error) {
        await spooled?.dispose();
        throw error;
      }
    },
  };
}

/** A field that is null in every row has no type yet. */
function withoutVoidFields(type: DeltaType): DeltaType {
  if (type.kind === 'array') return { ...type, element: withoutVoidFields(type.element) };
  if (type.kind === 'map') return { ...type, value: withoutVoidFields(type.value) };
  if (type.kind !== 'struct') return type;
  const typed = type.fields.filter((each) => each.type.kind !== 'void');
  return { ...type, fields: typed.map((each) => ({ ...each, type: withoutVoidFields(each.type) })) };
}

function evolving(plan: LoadedPlan, additions: (snapshot: Snapshot) => Action[], spooled?: SpooledSource): LoadedPlan {
  return {
    async prepare(snapshot) {
      const actions = additions(snapshot);
      const change = await plan.prepare(viewWith(snapshot, actions));
      return actions.length > 0 ? withDefinition(change, additions) : change;
    },
    readsRows: plan.readsRows,
    describe: plan.describe,
    async dispose() {
      await plan.dispose?.();
      await spooled?.dispose();
    },
  };
}

/** The actions that add the columns that a snapshot lacks. Asked again, it gives the same physical names. */
function evolution(
  context: WriteContext,
  wanted: (snapshot: Snapshot) => NewColumn[],
): (snapshot: Snapshot) => Action[] {
  const uuids: string[] = [];
  return (snapshot) => {
    const fields = wanted(snapshot).filter((column) => !existing(snapshot, column));
    let used = 0;
    const uuid = () => {
      if (used === uuids.length) uuids.push(context.table.runtime.uuid());
      return uuids[used++];
    };
    return fields.length > 0
      ? alterTable(snapshot, { kind: 'addColumns', fields }, { uuid, nowMs: context.now() })
      : [];
  };
}

function declared(snapshot: Snapshot, spec: SchemaSpec): NewColumn[] {
  const columns = newColumns(snapshot.schema, spec);
  for (const column of columns) {
    const actual = existing(snapshot, column);
    if (!actual || sameType(actual, column.field.type)) continue;
    throw new DeltaError(
      'DELTA_SCHEMA_MISMATCH',
      `mergeSchema gives ${showValue(column.field.name)} the type ${formatType(column.field.type)}, and the table has it as ` +
        `${formatType(actual)}. Use the table's type, or change it with widenColumn().`,
    );
  }
  return columns;
}

function existing({ schema }: Snapshot, { parent, field }: NewColumn): DeltaType | undefined {
  return typeAt(schema, [...parent, field.name]);
}

function replayOf(spooled: SpooledSource): BatchSource {
  return {
    async *read(snapshot): AsyncGenerator<Batch> {
      const fields = spooled.fields(snapshot);
      const size = Math.min(BATCH_ROWS, spooled.rowsPerShare);
      for (let start = 0; start < spooled.length; start += size) {
        const rows = rowRange(Math.min(size, spooled.length - start)).map((row) => start + row);
        yield spooled.take(rows, fields);
      }
    },
    indexOf: (place) => spooled.indexOf(place),
    refuse: (place, batch, row, fault) => spooled.refuse(place, batch, row, fault),
  };
}
