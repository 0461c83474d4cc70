import { type AddFile, physicalField, type Snapshot } from '@deltawright/core';
import {
  type DeltaType,
  fitDecimal,
  INTEGER_LIMITS,
  isRecord,
  parseDate,
  parseDecimal,
  parseTimestamp,
  struct,
  type Value,
} from '@deltawright/schema';
import { LosslessNumber, parse } from 'lossless-json';
import { statisticsFields } from './struct-statistics.ts';

/** The type of a checkpoint's `stats_parsed`, and each file's value for it. */
export function parsedStatistics(snapshot: Snapshot): { type: DeltaType; read(add: AddFile): Value } {
  // Only the columns that some file has statistics for: a wide table has them for few.
  const indexed = new Set<string>();
  for (const { stats } of snapshot.files.values()) {
    const json = parseOrNull(JSON.parse, stats);
    for (const part of isRecord(json) ? Object.values(json) : []) {
      if (isRecord(part)) for (const name of Object.keys(part)) indexed.add(name);
    }
  }
  const columns = snapshot.dataFields.map((each) => physicalField(snapshot, each));
  const type = struct(statisticsFields(columns.filter(({ name }) => indexed.has(name))));
  return { type, read: ({ stats }) => fromJson(parseOrNull(parse, stats), type) ?? null };
}

function parseOrNull(parseJson: (text: string) => unknown, text = 'null'): unknown {
  try {
    return parseJson(text);
  } catch {
    return null;
  }
}

/** Undefined for what is not exactly a value of the type, as a missing bound is always safe. */
function fromJson(json: unknown, type: DeltaType): Value | undefined {
  if (type.kind === 'boolean' || type.kind === 'string') return typeof json === type.kind ? (json as Value) : undefined;
  const text = typeof json === 'string' || json instanceof LosslessNumber ? String(json) : undefined;
  if (text !== undefined) return fromText(text, type);
  if (type.kind !== 'struct' || !isRecord(json)) return undefined;
  return type.fields.map(({ name, type }) => (Object.hasOwn(json, name) ? (fromJson(json[name], type) ?? null) : null));
}

function fromText(text: string, type: DeltaType): Value | undefined {
  switch (type.kind) {
    case 'byte':
    case 'short':
    case 'integer': {
      const limit = INTEGER_LIMITS[type.kind];
      return /^-?\d+$/.test(text) && Number(text) >= -limit && Number(text) < limit ? Number(text) : undefined;
    }
    case 'long':
      return /^-?\d{1,19}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text) ? BigInt(text) : undefined;
    case 'float':
    case 'double':
      return /^(-?(\d+(\.\d+)?([eE][+-]?\d+)?|Infinity)|NaN)$/.test(text) ? Number(text) : undefined;
    case 'decimal': {
      const decimal = parseDecimal(text);
      return decimal && fitDecimal(decimal, type);
    }
    case 'date':
      return parseDate(text);
    case 'timestamp':
    case 'timestamp_ntz': {
      // A time without a zone is no instant, and one with an offset is no wall-clock time.
      const time = parseTimestamp(text);
      return time && (type.kind === 'timestamp' ? time.hasZone : !time.hasZone || /z$/i.test(text))
        ? time.micros
        : undefined;
    }
    default:
      return undefined;
  }
}
