// Rough estimates, which decide only where and when work runs.

import type { ReadPlan } from '@deltawright/columnar';
import { isLiteralTrue } from '@deltawright/expression';
import type { RowRead } from '../types.ts';

const DECODE_SETUP_MS = 0.2;
const DECODE_BYTES_PER_MS = 2 ** 20;
const COPY_BYTES_PER_MS = 2 ** 22;
const CONDITION_MS_PER_ROW = 1e-5;
const PROBE_MS_PER_ROW = 4e-6;
const MS_PER_KEY_FOUND = 5e-5;

export function decodedBytes(rowCount: number, columnCount: number, plan: ReadPlan | undefined): number {
  const stored = plan?.ranges.reduce((total, { start, end }) => total + end - start, 0) ?? 0;
  return Math.max(8 * rowCount * Math.max(columnCount, 1), 1.5 * stored);
}

export function decodeMs(bytes: number): number {
  return DECODE_SETUP_MS + bytes / DECODE_BYTES_PER_MS;
}

export function selectMs({ predicate, keys, also }: RowRead, rowCount: number, bytes: number): number {
  const conditions = Number(!isLiteralTrue(predicate)) + Number(also !== undefined);
  const probeMs = keys ? rowCount * PROBE_MS_PER_ROW + Math.min(rowCount, keys.index.size) * MS_PER_KEY_FOUND : 0;
  return bytes / COPY_BYTES_PER_MS + conditions * rowCount * CONDITION_MS_PER_ROW + probeMs;
}
