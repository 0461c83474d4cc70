import { type Batch, decodeRowGroup, encodeRowGroup, type ReadPlan } from '@deltawright/columnar';
import type { Field } from '@deltawright/schema';
import { relabelBatch } from '../stored-columns.ts';
import { type RowQuery, selectRows } from './select-rows.ts';

interface Encoded {
  readonly plan: ReadPlan;
  readonly chunks: Uint8Array[];
  /** What to call the plan's columns, if not what the file does. */
  readonly labels?: readonly Field[];
}

function decode({ plan, chunks, labels }: Encoded): Batch {
  const batch = decodeRowGroup(plan, chunks);
  return labels ? relabelBatch(batch, plan.names, labels) : batch;
}

/** Pure functions of plain data, which give the same result on any thread. */
const JOBS = {
  decode,
  select: (input: Encoded & { readonly query: RowQuery }) => selectRows(decode(input).columns, input.query),
  encode: ({ fields, batch }: { readonly fields: readonly Field[]; readonly batch: Batch }) =>
    encodeRowGroup(fields, batch),
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobOutput<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;

export function runJob<Name extends JobName>(name: Name, input: JobInput<Name>): JobOutput<Name> {
  return (JOBS[name] as (input: JobInput<Name>) => JobOutput<Name>)(input);
}
