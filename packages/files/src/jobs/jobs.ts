import {
  type Batch,
  borrowRows,
  decodeRowGroup,
  type EncodeOptions,
  encodeRowGroup,
  type ReadPlan,
} from '@deltawright/columnar';
import type { Field } from '@deltawright/schema';
import { copyBatch } from '../buffers.ts';
import { relabelBatch } from '../stored-columns.ts';
import { type RowQuery, type Selection, selectRows } from './select-rows.ts';

interface Encoded {
  readonly plan: ReadPlan;
  readonly chunks: Uint8Array[];
  /** What to call the plan's columns, if not what the file does. */
  readonly labels?: readonly Field[];
}

interface Decoded {
  readonly fields: readonly Field[];
  readonly batch: Batch;
  readonly options: EncodeOptions;
}

function labelled({ plan, labels }: Encoded, batch: Batch): Batch {
  return labels ? relabelBatch(batch, plan.names, labels) : batch;
}

/** Decodes only from the first row that is considered to the last, and copies out only the rows that pass. */
function select(input: Encoded & { readonly query: RowQuery }): Selection {
  const { only, firstRow, rowCount } = input.query;
  const [start, end] = only ? [only[0] - firstRow, only[only.length - 1] - firstRow + 1] : [0, rowCount];
  const query = { ...input.query, firstRow: firstRow + start, rowCount: end - start };
  return borrowRows(input.plan, input.chunks, { start, end }, (decoded) => {
    const selection = selectRows(labelled(input, decoded).columns, query);
    return selection.positions.length < query.rowCount
      ? selection
      : { ...selection, batch: copyBatch(selection.batch) };
  });
}

/** Pure functions of plain data, which give the same result on any thread. */
const JOBS = {
  decode: (input: Encoded) => labelled(input, decodeRowGroup(input.plan, input.chunks)),
  select,
  encode: ({ fields, batch, options }: Decoded) => encodeRowGroup(fields, batch, options),
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobOutput<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;

export function runJob<Name extends JobName>(name: Name, input: JobInput<Name>): JobOutput<Name> {
  return (JOBS[name] as (input: JobInput<Name>) => JobOutput<Name>)(input);
}
