import type { RowSource } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { RowChange } from '@deltawright/rebase';
import { columnsNamed, namesOf } from '../columns.ts';
import type { SchemaOptions, SourceOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';
import { withLengthLimits } from '../rules/faults.ts';
import { mergingSchema } from '../schema-change/merge-schema.ts';
import { type BatchSource, Source, type SourceRules } from '../source.ts';
import { SpooledSource } from '../spooled-source.ts';
import { mergeOperation } from './operation.ts';
import { isKeyList, type MergeSpec, namesIn, partsSeeingSource } from './spec.ts';

/** Stands between the caller's rows and the merge. */
export type Arrange = (origin: BatchSource) => BatchSource;

export function mergeRequest(
  rows: RowSource,
  spec: MergeSpec,
  options: SourceOptions & SchemaOptions,
  arrange: Arrange = (origin) => origin,
): WriteRequest {
  const { mergeSchema } = options;
  const parts = partsSeeingSource(spec);
  // The `t` and `s` before a dot name no field.
  const mentioned = new Set([...namesIn(parts)].filter((name) => name !== 't' && name !== 's'));
  for (const name of namesIn(parts, 's')) mentioned.add(name);
  const isMentioned = (name: string) => mentioned.has(name.toLowerCase());
  const extraFields = mergeSchema === true ? 'infer' : isMentioned;
  const source = new Source(rows, options, (snapshot) => ({ ...sourceRules(spec, snapshot), extraFields }));
  if (!mergeSchema) return { source, load: loadMerge(arrange(source), spec) };
  const assigned = new Set(
    spec.clauses.flatMap(({ assignments = {} }) => Object.keys(assignments).map((name) => name.toLowerCase())),
  );
  const copies = spec.clauses.some(({ action }) => action === 'copy');
  const isStored = (name: string) => (copies && !isMentioned(name)) || assigned.has(name.toLowerCase());
  return mergingSchema({ source, mergeSchema, isStored, load: (origin) => loadMerge(arrange(origin), spec) });
}

/** `onChange` is given the pending change of each run. */
export function loadMerge(
  origin: BatchSource,
  spec: MergeSpec,
  onChange?: (change: RowChange) => void,
): WriteRequest['load'] {
  return async (context, start) => {
    const source = await SpooledSource.load(context, start, origin);
    return {
      async prepare(snapshot, onRead) {
        const operation = await mergeOperation(context, snapshot, spec, source);
        onRead?.(operation.read);
        const change = await RowChange.compute(context, snapshot, operation);
        onChange?.(change);
        return change;
      },
      readsRows: true,
      describe: ({ rowsInserted, rowsUpdated, rowsDeleted }) => ({
        operation: 'MERGE',
        metrics: {
          numSourceRows: source.length,
          numTargetRowsInserted: rowsInserted,
          numTargetRowsUpdated: rowsUpdated,
          numTargetRowsDeleted: rowsDeleted,
        },
      }),
      dispose: () => source.dispose(),
    };
  };
}

function sourceRules(spec: MergeSpec, { schema }: Snapshot): Omit<SourceRules, 'extraFields'> {
  const { on, latestBy } = spec;
  const keys = isKeyList(on) ? namesOf(columnsNamed(schema.fields, on, 'on')) : [...namesIn([on], 's')];
  return {
    fields: schema.fields,
    requiredFields: [...keys, ...(latestBy ? namesOf(columnsNamed(schema.fields, latestBy, 'latestBy')) : [])],
    omitted: 'keep',
    // A char(n) key matches the table's only once it is padded.
    screen: (batch) => withLengthLimits(batch, schema.fields),
  };
}
