import { type Condition, isSql, namesMentioned, type Sql } from '@deltawright/expression';
import type { MergeOptions } from '../options.ts';

export type ClauseKind = 'matched' | 'notMatched' | 'notMatchedBySource';

export interface ClauseSpec {
  readonly kind: ClauseKind;
  /** `copy` takes every column from the source. */
  readonly action: 'delete' | 'copy' | 'assign';
  readonly where?: Condition;
  readonly assignments?: object;
}

/** A MERGE as the caller gave it. */
export interface MergeSpec extends Pick<MergeOptions, 'on' | 'latestBy'> {
  readonly clauses: readonly ClauseSpec[];
  /** Whether two source rows with one key are an error even where the table lacks that key. */
  readonly needsUniqueKeys: boolean;
  readonly nowMs: number;
}

export function isKeyList(on: MergeSpec['on']): on is readonly string[] {
  return Array.isArray(on);
}

export function expressionsOf({ assignments = {} }: ClauseSpec): Sql[] {
  return Object.values(assignments).filter(isSql);
}

/** The lower-cased names in these conditions and expressions: all, or only those written as `s.name`. */
export function namesIn(parts: readonly (Condition | undefined)[], relation?: 's'): Set<string> {
  return new Set(parts.flatMap((part) => (part === undefined ? [] : [...namesMentioned(part, relation)])));
}

/** Every condition and expression that can see the source. */
export function partsSeeingSource({ on, clauses }: MergeSpec): (Condition | undefined)[] {
  const seeing = clauses.filter(({ kind }) => kind !== 'notMatchedBySource');
  return [isKeyList(on) ? undefined : on, ...seeing.flatMap((clause) => [clause.where, ...expressionsOf(clause)])];
}
