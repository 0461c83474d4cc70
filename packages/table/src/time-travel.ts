import type { Snapshot } from '@deltawright/core';
import { floorDivide, showValue, valueFromJs } from '@deltawright/schema';
import { invalidArgument } from './check-options.ts';
import type { Handle } from './handle.ts';
import type { TimeTravel } from './options.ts';

/** Undefined if no point in history is given. */
export async function snapshotAt(
  { log }: Handle,
  { version, timestamp }: TimeTravel,
  signal?: AbortSignal,
): Promise<Snapshot | undefined> {
  if (version !== undefined && timestamp !== undefined) throw invalidArgument('Give version or timestamp, not both.');
  if (version !== undefined) return log.at({ version }, { signal });
  if (timestamp === undefined) return undefined;
  return log.at({ timestampMs: millisecondsOf(timestamp, 'timestamp') }, { signal });
}

export function millisecondsOf(time: unknown, option: string): number {
  try {
    return Number(floorDivide(valueFromJs(time, { kind: 'timestamp' }, option, false) as bigint, 1000n));
  } catch {
    throw invalidArgument(
      `${option} must be a Date, or ISO text with a zone such as '2024-03-09T08:30:00Z', not ${showValue(time)}.`,
    );
  }
}
