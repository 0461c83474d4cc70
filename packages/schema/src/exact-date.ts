import { floorDivide } from './temporal.ts';

/** How `timestamp` values are returned. */
export type TimestampForm = 'date' | 'string';

/** A Date holds milliseconds, so one that we return carries its exact time here, for when it is written back. */
export const EXACT_MICROS = Symbol.for('deltawright.micros');

/** Undefined for an invalid Date. */
export function microsOfDate(date: Date & { [EXACT_MICROS]?: bigint }): bigint | undefined {
  const ms = date.getTime();
  if (Number.isNaN(ms)) return undefined;
  const exact = date[EXACT_MICROS];
  // A Date that the caller has moved since no longer means the exact time.
  return exact !== undefined && Number(floorDivide(exact, 1000n)) === ms ? exact : BigInt(ms) * 1000n;
}

/** Undefined outside the range of a Date. */
export function dateOfMicros(micros: bigint): Date | undefined {
  const date = new Date(Number(floorDivide(micros, 1000n)));
  if (Number.isNaN(date.getTime())) return undefined;
  return micros % 1000n === 0n ? date : Object.defineProperty(date, EXACT_MICROS, { value: micros });
}
