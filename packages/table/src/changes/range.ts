import type { Snapshot } from '@deltawright/core';
import { DeltaError, floorDivide, showValue, valueFromJs } from '@deltawright/schema';
import { invalidArgument } from '../check-options.ts';
import type { Handle } from '../handle.ts';

/** Which commits to read the changes of. Both ends are included. */
export interface ChangeRange {
  readonly startVersion?: number;
  /** Starts at the first version committed at or after this time: a Date, or ISO text with a zone. */
  readonly startTimestamp?: Date | string;
  /** Default, and at most: the latest version. */
  readonly endVersion?: number;
  /** Ends at the last version committed at or before this time. */
  readonly endTimestamp?: Date | string;
}

/** The range's versions. `last` is the one before `first` if no commit lies between two times. */
export async function versionsOf(
  { log, store }: Handle,
  latest: Snapshot,
  { startVersion, startTimestamp, endVersion, endTimestamp }: ChangeRange,
  signal: AbortSignal | undefined,
): Promise<{ first: number; last: number }> {
  if ((startVersion === undefined) === (startTimestamp === undefined)) {
    throw invalidArgument('Say where the changes start: give startVersion or startTimestamp, not both.');
  }
  if (endVersion !== undefined && endTimestamp !== undefined) {
    throw invalidArgument('Give endVersion or endTimestamp, not both.');
  }
  for (const [name, version] of Object.entries({ startVersion, endVersion })) {
    if (version !== undefined && !(Number.isSafeInteger(version) && version >= 0)) {
      throw invalidArgument(`${name} must be a whole number from 0 up, not ${showValue(version)}.`);
    }
  }
  const start = microsOf(startTimestamp, 'startTimestamp');
  const end = microsOf(endTimestamp, 'endTimestamp');
  const versionBy = (micros: bigint) => log.versionBy(Number(floorDivide(micros, 1000n)), latest, { signal });
  const first = start === undefined ? (startVersion as number) : (await versionBy(start - 1n)) + 1;
  if (first > latest.version) {
    throw new DeltaError(
      'DELTA_VERSION_NOT_FOUND',
      `The changes are to start after the latest version of ${store.url}, which is ${latest.version}. Start no later.`,
    );
  }
  const last = end === undefined ? Math.min(endVersion ?? Infinity, latest.version) : await versionBy(end);
  if (start !== undefined && end !== undefined ? end < start : last < first) {
    throw invalidArgument(`The changes end (version ${last}) before they start (version ${first}). Give a later end.`);
  }
  return { first, last };
}

function microsOf(time: Date | string | undefined, option: string): bigint | undefined {
  return time === undefined ? undefined : (valueFromJs(time, { kind: 'timestamp' }, option, false) as bigint);
}
