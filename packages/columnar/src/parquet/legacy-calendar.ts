// Spark 2, and later ones in LEGACY mode, count days before 1582-10-15 in the Julian calendar, and times before 1900
// by Java's old time zone rules. Spark reads such a value as the one with the same date and time in today's calendar.

import { daysFromCivil, floorDivide, MICROS_PER_DAY, UnsupportedFeatureError } from '@deltawright/schema';
import { decodeText } from './format.ts';

/** Which of a file's values are on the old calendar. */
export interface Calendar {
  /** Dates, and timestamps stored as 64 bits. */
  readonly legacy: boolean;
  readonly legacyInt96: boolean;
  /** Whether the writer's time zone is known to be UTC. */
  readonly utc: boolean;
}

const FIRST_GREGORIAN_DAY = -141_427;
const START_OF_1900_MICROS = -2_208_988_800_000_000n;
/** 1 March of year 0 in the Julian calendar, in days since 1970. */
const JULIAN_ERA = -719_470;

export function calendarOf(properties: ReadonlyMap<string, Uint8Array | undefined>): Calendar {
  const text = (key: string) => decodeText(properties.get(`org.apache.spark.${key}`) ?? new Uint8Array(0));
  if (!properties.has('org.apache.spark.version')) return { legacy: false, legacyInt96: false, utc: false };
  const [major, minor] = text('version').split('.').map(Number);
  return {
    legacy: major < 3 || properties.has('org.apache.spark.legacyDateTime'),
    legacyInt96: major < 3 || (major === 3 && minor === 0) || properties.has('org.apache.spark.legacyINT96'),
    utc: /^(Z|(Etc\/)?(UTC|GMT)|[+-]00:00)$/.test(text('timeZone')),
  };
}

export function isBeforeSwitch(value: number | bigint): boolean {
  return typeof value === 'number' ? value < FIRST_GREGORIAN_DAY : value < START_OF_1900_MICROS;
}

/** A 29 February that only the Julian calendar has becomes 1 March, as in Spark. */
export function rebaseDays(days: number): number {
  if (days >= FIRST_GREGORIAN_DAY) return days;
  // Years that start in March have their leap day last.
  const marchYear = Math.floor((4 * (days - JULIAN_ERA) + 3) / 1461);
  const dayOfYear = days - JULIAN_ERA - Math.floor((1461 * marchYear) / 4);
  return (daysFromCivil(marchYear, 3, 1) as number) + dayOfYear;
}

export function rebaseMicros(micros: bigint, { utc }: Calendar, path: string): bigint {
  if (micros >= START_OF_1900_MICROS) return micros;
  if (!utc) {
    throw new UnsupportedFeatureError(
      'legacyDateTime',
      `column ${path} holds a timestamp before 1900 on Spark's legacy calendar, whose meaning depends on the writer's ` +
        'time zone. Rewrite the file in Spark with the rebase modes for writing set to CORRECTED',
    );
  }
  const days = Number(floorDivide(micros, MICROS_PER_DAY));
  return micros + BigInt(rebaseDays(days) - days) * MICROS_PER_DAY;
}
