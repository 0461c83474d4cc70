import { changes, type Rows, sequence } from './data.ts';

/** What one process does, timed from the opening of the table. The rows are split evenly among `calls` calls. */
export type Step =
  | { op: 'append'; rows: Rows; calls?: number; asObjects?: boolean }
  | { op: 'upsert'; rows: Rows; on: string; calls?: number }
  | { op: 'delete'; where: string }
  | { op: 'update'; where: string; set: Record<string, string> }
  | { op: 'optimize'; zOrderBy?: string[] }
  | { op: 'scan' };

export interface Workload {
  readonly name: string;
  readonly title: string;
  /** The table starts with this many rows, appended as this many files. */
  readonly table: { readonly rows: number; readonly files: number };
  /** One for each process. They start together. */
  readonly steps: readonly Step[];
  /** On MinIO, with 25 ms added to each request, and run once. Otherwise on disk, best of three. */
  readonly isRemote?: boolean;
}

const EMPTY = { rows: 0, files: 0 };
const SMALL = { rows: 200_000, files: 1 };
const MEDIUM = { rows: 2_000_000, files: 2 };
const FRAGMENTED = { rows: 2_000_000, files: 200 };
const LARGE = { rows: 10_000_000, files: 10 };
const SCATTERED = 'amount < 20';

const upsert = (count: number, { rows }: Workload['table'], on = 'id', calls = 1): Step[] => [
  { op: 'upsert', rows: changes(count, rows), on, calls },
];
const racing = (step: (lane: number) => Step) => Array.from({ length: 8 }, (_, lane) => step(lane));

export const WORKLOADS: readonly Workload[] = [
  { name: 'merge', title: 'MERGE 100,000 keys into 10 million rows', table: LARGE, steps: upsert(100_000, LARGE) },
  { name: 'merge-few', title: 'MERGE 100 keys into 10 million rows', table: LARGE, steps: upsert(100, LARGE) },
  {
    name: 'delete',
    title: 'DELETE 200 scattered rows of 10 million',
    table: LARGE,
    steps: [{ op: 'delete', where: SCATTERED }],
  },
  {
    name: 'update',
    title: 'UPDATE 200 scattered rows of 10 million',
    table: LARGE,
    steps: [{ op: 'update', where: SCATTERED, set: { score: 'score + 1' } }],
  },
  { name: 'scan', title: 'Scan 10 million rows to Arrow', table: LARGE, steps: [{ op: 'scan' }] },
  {
    name: 'merge-text',
    title: 'MERGE 20,000 string keys into 2 million rows',
    table: MEDIUM,
    steps: upsert(20_000, MEDIUM, 'token'),
  },
  {
    name: 'merge-half',
    title: 'MERGE 1 million keys into 2 million rows',
    table: MEDIUM,
    steps: upsert(1_000_000, MEDIUM),
  },
  {
    name: 'merge-run',
    title: '100 MERGEs of 20 keys into 200,000 rows',
    table: SMALL,
    steps: upsert(2_000, SMALL, 'id', 100),
  },
  {
    name: 'append',
    title: 'Append 2 million rows from Arrow',
    table: EMPTY,
    steps: [{ op: 'append', rows: sequence(2_000_000) }],
  },
  {
    name: 'append-objects',
    title: 'Append 500,000 row objects',
    table: EMPTY,
    steps: [{ op: 'append', rows: sequence(500_000), asObjects: true }],
  },
  {
    name: 'append-run',
    title: '200 appends of 100 rows',
    table: EMPTY,
    steps: [{ op: 'append', rows: sequence(20_000), calls: 200 }],
  },
  { name: 'compact', title: 'Compact 200 files, 2 million rows', table: FRAGMENTED, steps: [{ op: 'optimize' }] },
  {
    name: 'z-order',
    title: 'Z-order 200 files, 2 million rows, by two columns',
    table: FRAGMENTED,
    steps: [{ op: 'optimize', zOrderBy: ['amount', 'score'] }],
  },
  {
    name: 'race-append',
    title: '8 processes, 10 appends each, 25 ms',
    table: EMPTY,
    isRemote: true,
    steps: racing((lane) => ({ op: 'append', rows: sequence(1_000, lane * 1_000), calls: 10 })),
  },
  {
    name: 'race-merge',
    title: '8 processes, 10 MERGEs of 100 keys each into one file, 25 ms',
    table: SMALL,
    isRemote: true,
    steps: racing((lane) => ({ op: 'upsert', rows: changes(1_000, SMALL.rows, lane, 8), on: 'id', calls: 10 })),
  },
];
