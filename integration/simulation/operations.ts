// What writers do, as plain data. The driver turns it into calls, and the model gives it a meaning of its own.

/** `k` is a key, `p` may partition the table, `v` is a small value, and `w` tells which call wrote the row. */
export interface Values {
  readonly k: number | null;
  readonly p: string | null;
  readonly v: number | null;
  readonly w: number | null;
}

export type Column = keyof Values;

/** A field that is left out keeps its old value on update. */
export interface SourceRow extends Partial<Values> {
  /** A column that the table gains while the writers run. */
  readonly extra?: number | null;
  /** A column that only the first rows fill, and that is renamed while the writers run. */
  readonly note?: number | null;
}

/** The one constraint. Only updates and tallies can break it. */
export const CONSTRAINT = { name: 'small', sql: 'v is null or v < 3', limit: 3 };

export type Condition =
  | { readonly is: 'true' }
  | { readonly is: 'null'; readonly column: Column }
  | { readonly is: '=' | '<' | '>='; readonly column: Column; readonly value: number | string }
  | { readonly is: 'and' | 'or'; readonly left: Condition; readonly right: Condition };

/** A constant, the old value plus a number, the source's value, or the sum of both values. */
export type Assignment = { readonly to: number | string | null } | { readonly add: number } | 'source' | 'sum';
export type Assignments = { readonly [Name in Column]?: Assignment };

export const JOINS = [
  'k',
  'k, p',
  't.k = s.k',
  't.k = s.k AND t.p = s.p',
  't.k = s.k AND t.v <= s.v',
  "t.k = s.k AND t.p = 'a'",
  't.k > s.k',
] as const;
/** A list of key columns, or SQL. */
export type Join = (typeof JOINS)[number];

export interface Clause {
  readonly when: 'matched' | 'notMatched' | 'notMatchedBySource';
  readonly action: 'copy' | 'delete' | Assignments;
  readonly where?: { readonly of: 't' | 's'; readonly condition: Condition };
}

export type MergeSchema = true | { readonly extra: 'long' };

export type RowWrite =
  | { readonly kind: 'append'; readonly rows: SourceRow[]; readonly mergeSchema?: MergeSchema }
  | { readonly kind: 'overwrite'; readonly rows: SourceRow[]; readonly where: Condition }
  | {
      readonly kind: 'upsert';
      readonly rows: SourceRow[];
      readonly on: 'k' | 'k, p';
      readonly isLatestBy: boolean;
      readonly mergeSchema?: MergeSchema;
    }
  | { readonly kind: 'merge'; readonly rows: SourceRow[]; readonly on: Join; readonly clauses: Clause[] }
  | { readonly kind: 'update'; readonly where: Condition; readonly set: Assignments }
  | { readonly kind: 'delete'; readonly where: Condition };

/** A tally reads rows, and appends `row` with their number as its `v`. */
export type Step = RowWrite | { readonly kind: 'tally'; readonly where: Condition; readonly row: SourceRow };

export type Alteration =
  | { readonly kind: 'addColumns' | 'addConstraint' | 'dropConstraint' }
  | { readonly kind: 'renameColumn'; readonly to: 'note' | 'remark' };

export type Write =
  | RowWrite
  | Alteration
  | { readonly kind: 'transaction'; readonly steps: Step[] }
  | { readonly kind: 'restore'; readonly versionsBack: number }
  | { readonly kind: 'optimize' | 'zOrder' | 'purge'; readonly where: Condition; readonly targetFileSize?: number };

export type Operation =
  | Write
  | { readonly kind: 'read'; readonly where: Condition }
  | { readonly kind: 'open' | 'vacuum' | 'checkpoint' | 'cleanUpLog' };

export type Isolation = 'Serializable' | 'WriteSerializable';

export interface Request {
  readonly operation: Operation;
  readonly onConflict?: 'retry' | 'fail';
  readonly isolationLevel?: Isolation;
  readonly timeoutMs?: number;
  readonly idempotencyKey?: string;
  readonly txn?: { readonly appId: string; readonly version: number; readonly expectedVersion?: number | null };
  readonly abortAfterMs?: number;
  readonly isStreamed?: boolean;
  /** Goes through a handle of its own, pinned this many versions back. */
  readonly pinnedBack?: number;
}

export function isRearrangement({ kind }: Operation): boolean {
  return kind === 'optimize' || kind === 'zOrder' || kind === 'purge';
}

export function isAlteration(operation: Operation): operation is Alteration {
  return ['addColumns', 'renameColumn', 'addConstraint', 'dropConstraint'].includes(operation.kind);
}

export function isWrite(operation: Operation): operation is Write {
  return !['read', 'open', 'vacuum', 'checkpoint', 'cleanUpLog'].includes(operation.kind);
}

export function isBlind(operation: Operation | Step): boolean {
  return operation.kind === 'append' || (operation.kind === 'transaction' && operation.steps.every(isBlind));
}

export function isFoldable(operation: Operation): boolean {
  return (operation.kind === 'append' || operation.kind === 'upsert') && !operation.mergeSchema;
}

export function conditionSql(condition: Condition, prefix = ''): string {
  if (condition.is === 'true') return 'true';
  if ('left' in condition) {
    return `(${conditionSql(condition.left, prefix)} ${condition.is} ${conditionSql(condition.right, prefix)})`;
  }
  if (condition.is === 'null') return `${prefix}${condition.column} is null`;
  const { column, is, value } = condition;
  return `${prefix}${column} ${is} ${typeof value === 'string' ? `'${value}'` : value}`;
}
