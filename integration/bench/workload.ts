import type { TestTable } from '../support/index.ts';
import { changes, type Rows, type Shape } from './data.ts';

export type Engine = 'deltawright' | 'delta-rs' | 'spark' | 'lance';
export type StoreName = TestTable['store'];

/** Shrinks a size by `--scale`, to no less than `least`. */
export type Scaled = (size: number, least?: number) => number;

interface Source {
  readonly rows: Rows;
  /** The rows are split evenly among this many calls. */
  readonly calls?: number;
  /** No call starts after this long. */
  readonly withinSeconds?: number;
}

export interface MergeClause {
  readonly action: 'update' | 'delete' | 'insert';
  readonly where?: string;
}

/** What one process does, timed from the opening of the table. */
export type Step = { readonly autoCompact?: boolean } & (
  | ({ op: 'append'; asObjects?: boolean } & Source)
  /** One append, whose source yields the rows `times` times with ids that go on rising. */
  | ({ op: 'appendStream'; times: number } & Source)
  /** With `together`, we make the calls at once, and a peer makes one call with all their rows. */
  | ({ op: 'upsert'; on: string[]; asObjects?: boolean; together?: boolean; idempotent?: boolean } & Source)
  | ({ op: 'merge'; on: string[]; clauses: MergeClause[] } & Source)
  /** Row objects go through `table.writer()`. A peer appends or upserts them in batches of the writer's default size. */
  | ({ op: 'writer'; asObjects: true; on?: string[] } & Source)
  /** We stage the rows as this many receipts at once, and publish them. A peer appends them in one call. */
  | ({ op: 'stage'; receipts: number } & Source)
  | { op: 'delete'; where: string }
  | { op: 'update'; where: string; set: Record<string, string> }
  | { op: 'optimize'; zOrderBy?: string[] }
  | { op: 'scan' | 'open' | 'checkpoint' }
);

/** A starting table. Each engine writes its own, once a run. */
export interface TableSpec {
  readonly shape?: Shape;
  readonly rows: number;
  /** The rows are written by this many appends. Default: 1. */
  readonly appends?: number;
  readonly partitionBy?: readonly string[];
  readonly properties?: Record<string, string>;
  /** Properties that the peers refuse, or have no need of. */
  readonly ourProperties?: Record<string, string>;
  /** Every engine starts from this engine's table. */
  readonly writtenBy?: Engine;
  /** Fills the new table, in place of the appends. */
  readonly fill?: (table: TestTable, run: (step: Step) => Promise<unknown>) => Promise<unknown>;
}

interface Entry {
  readonly name: string;
  readonly title: string;
  /** Default: disk. `--store` overrides it. */
  readonly store?: StoreName;
}

/** A new process for each engine, timed from its start to its exit. */
export type Launch = (engine: Engine, table: TestTable) => Promise<string[]>;

/** The same work for us and for delta-rs. */
export interface Comparison extends Entry {
  readonly table: TableSpec;
  /** One step for each process. They start together. */
  readonly work: readonly Step[] | Launch;
  /** The ratio of delta-rs's time to ours that we aim for. */
  readonly goal?: number;
  readonly otherPeers?: readonly Engine[];
}

export interface Finding {
  readonly label: string;
  readonly value: number;
  readonly unit?: 's' | 'ms' | 'MB';
  readonly atMost?: number;
}

/** A measurement of deltawright alone. */
export interface Experiment extends Entry {
  /** `profile` names the CPU profiles of the main step, if any are wanted. */
  conduct(store: StoreName, profile?: string): Promise<Finding[]>;
}

export type Workload = Comparison | Experiment;

export function upsertInto({ rows, shape }: TableSpec, keys: number, { on = ['id'], calls = 1 } = {}) {
  return { op: 'upsert' as const, rows: changes(keys * calls, rows, { shape }), on, calls };
}

/** A condition that about `count` scattered rows satisfy. */
export function scattered({ rows }: TableSpec, count: number): string {
  return `amount < ${Math.ceil((count / rows) * 1_000_000)}`;
}
