import type { Snapshot } from '@deltawright/core';
import { floorDivide, valueFromJs } from '@deltawright/schema';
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
  const micros = valueFromJs(timestamp, { kind: 'timestamp' }, 'timestamp', false) as bigint;
  return log.at({ timestampMs: Number(floorDivide(micros, 1000n)) }, { signal });
}
