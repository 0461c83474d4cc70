import type { RowSource } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { RowChange } from '@deltawright/rebase';
import { columnsNamed, namesOf } from '../columns.ts';
import type { SourceOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';
import { type BatchSource, Source, type SourceRules } from '../source.ts';
import { MergeSource } from './merge-source.ts';
import { mergeOperation } from './operation.ts';
import { isKeyList, type MergeSpec, namesIn, partsSeeingSource } from './spec.ts';

export function mergeRequest(rows: RowSource, spec: MergeSpec, options: SourceOptions): WriteRequest {
  const source = new Source(rows, options, (snapshot) => sourceRules(spec, snapshot));
  return { source, load: loadMerge(source, spec) };
}

/** `onChange` is given the pending change of each run. */
export function loadMerge(
  origin: BatchSource,
  spec: MergeSpec,
  onChange?: (change: RowChange) => void,
): WriteRequest['load'] {
  return async (context, start) => {
    const source = await MergeSource.load(context, start, origin);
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

function sourceRules(spec: MergeSpec, { schema }: Snapshot): SourceRules {
  const { on, latestBy } = spec;
  const mentioned = namesIn(partsSeeingSource(spec));
  const keys = isKeyList(on) ? namesOf(columnsNamed(schema.fields, on, 'on')) : [...namesIn([on], 's')];
  return {
    extraFields: (name) => mentioned.has(name.toLowerCase()),
    requiredFields: [...keys, ...(latestBy ? namesOf(columnsNamed(schema.fields, latestBy, 'latestBy')) : [])],
    omitted: 'keep',
  };
}
