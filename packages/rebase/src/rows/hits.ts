import { rowsWhere } from '@deltawright/columnar';
import type { AddFile } from '@deltawright/core';
import type { FileMatch } from '@deltawright/files';
import pMap from 'p-map';
import type { WriteContext } from '../write-context.ts';

export const FILES_AT_ONCE = 32;

/** What an operation does to a row that it has matched. */
export const UNCHANGED = 0;
export const UPDATED = 1;
export const DELETED = 2;

/** The unit of a row that belongs to none, and so is never redone. */
export const NO_UNIT = -1;

/** An updated row's tag is its unit. This gives an inserted row's, which is negative, and turns that back again. */
export function insertTag(unit: number): number {
  return -2 - unit;
}

/**
 * Live rows of one file that satisfy an operation's read. A unit is what can be computed again on its own: a MERGE's
 * key, whose id it is, or else a single row.
 */
export interface Hits {
  readonly file: AddFile;
  /** Sorted. */
  readonly positions: Uint32Array;
  readonly units: Int32Array;
  readonly effects: Uint8Array;
}

/** Rows that were just found: unchanged so far, and of no unit unless they have a key. */
export async function hitsOf(context: WriteContext, match: FileMatch): Promise<Hits> {
  const { file, count } = match;
  const positions = match.positions ?? (await context.files.livePositions(file, context.request));
  const units = match.keyIds?.slice() ?? new Int32Array(count).fill(NO_UNIT);
  return { file, positions, units, effects: new Uint8Array(count) };
}

export function allHitsOf(context: WriteContext, matches: readonly FileMatch[]): Promise<Hits[]> {
  return pMap(matches, (match) => hitsOf(context, match), { concurrency: FILES_AT_ONCE });
}

export function filterHits(hits: Hits, keep: (index: number) => boolean): Hits {
  const kept = rowsWhere(hits.positions.length, keep);
  if (kept.length === hits.positions.length) return hits;
  const picked = emptyHits(hits.file, kept.length);
  for (let i = 0; i < kept.length; i++) copyRow(hits, kept[i], picked, i);
  return picked;
}

/** Joins disjoint rows of one file. */
export function mergeHits(left: Hits, right: Hits): Hits {
  const leftCount = left.positions.length;
  const rightCount = right.positions.length;
  const merged = emptyHits(right.file, leftCount + rightCount);
  for (let l = 0, r = 0; l + r < leftCount + rightCount; ) {
    if (r === rightCount || (l < leftCount && left.positions[l] < right.positions[r]))
      copyRow(left, l, merged, l++ + r);
    else copyRow(right, r, merged, l + r++);
  }
  return merged;
}

/** The hits that lie at any of the sorted positions, and the others. */
export function splitAt(hits: Hits, positions: Uint32Array): [inside: Hits, outside: Hits] {
  const inside = new Uint8Array(hits.positions.length);
  for (let i = 0, at = 0; i < inside.length; i++) {
    while (at < positions.length && positions[at] < hits.positions[i]) at++;
    if (at < positions.length && positions[at] === hits.positions[i]) inside[i] = 1;
  }
  return [filterHits(hits, (i) => inside[i] === 1), filterHits(hits, (i) => inside[i] === 0)];
}

export function nonEmpty(list: readonly Hits[]): Hits[] {
  return list.filter((hits) => hits.positions.length > 0);
}

export function countHits(list: readonly Hits[]): number {
  return list.reduce((total, hits) => total + hits.positions.length, 0);
}

function emptyHits(file: AddFile, count: number): Hits {
  return { file, positions: new Uint32Array(count), units: new Int32Array(count), effects: new Uint8Array(count) };
}

function copyRow(from: Hits, index: number, into: Hits, at: number): void {
  into.positions[at] = from.positions[index];
  into.units[at] = from.units[index];
  into.effects[at] = from.effects[index];
}
