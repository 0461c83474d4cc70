import { DeltaError, isRecord, showValue, UnsupportedFeatureError } from '@deltawright/schema';
import { MAPPING_MODE, MAPPING_MODES } from './column-mapping.ts';
import { isConstraintKey } from './column-rules.ts';
import { findFeature } from './feature-uses.ts';
import { type Configuration, ISOLATION_LEVELS } from './properties.ts';
import {
  formatDuration,
  parseBoolean,
  parseByteSize,
  parseChoice,
  parseColumnList,
  parseDuration,
  parseInteger,
} from './property-values.ts';

interface Rule {
  readonly expected: string;
  /** The value in the spelling that every engine reads, or undefined if it is not valid. */
  readonly spell: (text: string) => string | number | boolean | undefined;
}

const BOOLEAN: Rule = { expected: 'true or false', spell: parseBoolean };

const DURATION: Rule = {
  expected: "a duration in weeks or smaller units, such as 'interval 7 days'",
  spell(text) {
    const ms = parseDuration(text);
    if (ms === undefined) return undefined;
    // delta-rs reads only this form, and falls back to its default on any other.
    return /^interval \d+ [a-z]+$/.test(text) ? text : `interval ${formatDuration(ms)}`;
  },
};

function oneOf(choices: readonly string[]): Rule {
  return { expected: choices.map((each) => `'${each}'`).join(' or '), spell: (text) => parseChoice(text, choices) };
}

const FEATURE_PREFIX = /^delta\.feature\./i;

const SETTABLE: Readonly<Record<string, Rule>> = {
  'delta.appendOnly': BOOLEAN,
  'delta.enableDeletionVectors': BOOLEAN,
  'delta.enableChangeDataFeed': BOOLEAN,
  'delta.enableRowTracking': BOOLEAN,
  'delta.enableInCommitTimestamps': BOOLEAN,
  'delta.enableTypeWidening': BOOLEAN,
  'delta.enableVariantShredding': BOOLEAN,
  [MAPPING_MODE]: oneOf(MAPPING_MODES),
  'delta.checkpointPolicy': oneOf(['classic', 'v2']),
  'delta.checkpoint.writeStatsAsJson': BOOLEAN,
  'delta.checkpoint.writeStatsAsStruct': BOOLEAN,
  'delta.enableExpiredLogCleanup': BOOLEAN,
  'delta.autoOptimize.autoCompact': BOOLEAN,
  'delta.autoOptimize.optimizeWrite': BOOLEAN,
  'delta.deletedFileRetentionDuration': DURATION,
  'delta.logRetentionDuration': DURATION,
  'delta.setTransactionRetentionDuration': DURATION,
  'delta.isolationLevel': oneOf(ISOLATION_LEVELS),
  'delta.checkpointInterval': { expected: 'a whole number from 1', spell: (text) => parseInteger(text, 1) },
  'delta.parquet.compression.codec': oneOf(['snappy', 'zstd']),
  'delta.parquet.format.version': {
    expected: "'1.0.0', or one such as '2.12.0'",
    spell: (text) => (/^(1\.0\.0|2\.\d+\.\d+)$/.test(text) ? text : undefined),
  },
  'delta.targetFileSize': { expected: "a size in bytes, or one such as '128mb'", spell: parseByteSize },
  'delta.dataSkippingNumIndexedCols': {
    expected: 'a number of columns, or -1 for all',
    spell: (text) => parseInteger(text, -1),
  },
  'delta.dataSkippingStringPrefixLength': { expected: 'a whole number from 0', spell: (text) => parseInteger(text, 0) },
  'delta.dataSkippingStatsColumns': {
    expected: "column names with commas between, such as 'id, address.city'",
    spell: (text) => parseColumnList(text) && text,
  },
};

/** Properties that turn on a feature which we lack, and the one value that leaves it off. */
const SWITCHES: Readonly<Record<string, readonly [feature: string, off: string]>> = {
  'delta.enableIcebergCompatV1': ['icebergCompatV1', 'false'],
  'delta.enableIcebergCompatV2': ['icebergCompatV2', 'false'],
  'delta.enableIcebergCompatV3': ['icebergCompatV3', 'false'],
  'delta.universalFormat.enabledFormats': ['universalFormat', ''],
};

/**
 * Checks properties that a user gives, and spells the `delta.` ones as other engines expect.
 * As in Spark, `delta.feature.NAME` is not stored: it asks the protocol to support the feature.
 */
export function checkNewProperties(properties: unknown): { configuration: Configuration; features: string[] } {
  if (!isRecord(properties)) throw invalid(`properties must be an object of strings, not ${showValue(properties)}.`);
  const features: string[] = [];
  const checked = new Map<string, string>();
  for (const [givenKey, value] of Object.entries(properties)) {
    if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') {
      throw invalid(`The property ${showValue(givenKey)} must be a string, not ${showValue(value)}.`);
    }
    if (FEATURE_PREFIX.test(givenKey)) {
      features.push(checkFeature(givenKey, String(value)));
      continue;
    }
    const [key, text] = /^delta\./i.test(givenKey) ? checkReserved(givenKey, String(value)) : [givenKey, String(value)];
    if (checked.has(key)) throw invalid(`The property ${key} is given twice, in different case. Keep one.`);
    checked.set(key, text);
  }
  return { configuration: Object.fromEntries(checked), features };
}

function checkFeature(key: string, text: string): string {
  const feature = findFeature(key.replace(FEATURE_PREFIX, ''));
  if (feature === 'clustering') throw invalid(`Leave out ${key}, and name the columns to cluster by.`);
  if (parseChoice(text, ['supported', 'enabled'])) return feature;
  throw invalid(`The property ${key} must be 'supported', not ${showValue(text)}.`);
}

function checkReserved(givenKey: string, text: string): [string, string] {
  const settable = parseChoice(givenKey, Object.keys(SETTABLE));
  if (settable) {
    const { expected, spell } = SETTABLE[settable];
    const value = spell(text);
    if (value === undefined) throw invalid(`The property ${settable} must be ${expected}, not ${showValue(text)}.`);
    return [settable, String(value)];
  }
  const switchKey = parseChoice(givenKey, Object.keys(SWITCHES));
  if (switchKey) {
    const [feature, off] = SWITCHES[switchKey];
    if (parseChoice(text, [off]) === undefined) throw wouldTurnOn(feature, switchKey);
    return [switchKey, off];
  }
  if (isConstraintKey(givenKey))
    throw invalid(`Give ${givenKey} as a constraint, so that rows are checked against it.`);
  if (/^delta\.min(Reader|Writer)Version$/i.test(givenKey)) {
    throw invalid(`Leave out ${givenKey}: the protocol follows from the table's schema and its other properties.`);
  }
  throw invalid(
    `${showValue(givenKey)} is not a property that deltawright can set. The "delta." prefix is reserved: ` +
      `use another for your own properties, or one of ${Object.keys(SETTABLE).join(', ')}.`,
  );
}

function wouldTurnOn(feature: string, key: string): UnsupportedFeatureError {
  const message = `The property ${key} would turn on ${feature}, which deltawright does not write. Leave it out.`;
  return new UnsupportedFeatureError(feature, message);
}

function invalid(message: string): DeltaError {
  return new DeltaError('DELTA_INVALID_ARGUMENT', message);
}
