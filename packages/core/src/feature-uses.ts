import { type StructType, typesWithin, UnsupportedFeatureError } from '@deltawright/schema';
import { MAPPING_MODE } from './column-mapping.ts';
import { DEFAULT, GENERATION, INVARIANT, isConstraintKey } from './column-rules.ts';
import { IDENTITY_PREFIX } from './identity.ts';
import type { Configuration } from './properties.ts';
import { parseChoice } from './property-values.ts';
import { fieldsWithin } from './schema-string.ts';

interface Use {
  /** The property that turns the feature on, and the values that do. Enabling the feature sets the first. */
  readonly property?: readonly [key: string, ...on: string[]];
  readonly type?: string;
  /** The start of a key in a field's metadata. */
  readonly fieldKey?: string;
}

/** The features that we read and write, and what puts each to use. */
export const SUPPORTED_FEATURES: Readonly<Record<string, Use>> = {
  deletionVectors: { property: ['delta.enableDeletionVectors', 'true'] },
  timestampNtz: { type: 'timestamp_ntz' },
  appendOnly: { property: ['delta.appendOnly', 'true'] },
  invariants: { fieldKey: INVARIANT },
  checkConstraints: {},
  generatedColumns: { fieldKey: GENERATION },
  allowColumnDefaults: { fieldKey: DEFAULT },
  identityColumns: { fieldKey: IDENTITY_PREFIX },
  changeDataFeed: { property: ['delta.enableChangeDataFeed', 'true'] },
  columnMapping: { property: [MAPPING_MODE, 'name', 'id'] },
  rowTracking: { property: ['delta.enableRowTracking', 'true'] },
  inCommitTimestamp: { property: ['delta.enableInCommitTimestamps', 'true'] },
  typeWidening: { property: ['delta.enableTypeWidening', 'true'] },
  v2Checkpoint: { property: ['delta.checkpointPolicy', 'v2'] },
  variantType: { type: 'variant' },
  variantShredding: { property: ['delta.enableVariantShredding', 'true'] },
  domainMetadata: {},
  clustering: {},
  vacuumProtocolCheck: {},
  checkpointProtection: {},
};

/** The features that a protocol must support for this schema and these properties. */
export function featuresUsed(schema: StructType, configuration: Configuration): string[] {
  const fields = Array.from(fieldsWithin(schema), ({ field }) => field);
  const fieldKeys = fields.flatMap((field) => Object.keys(field.metadata));
  const kinds = new Set<string | undefined>(Array.from(typesWithin(schema), (type) => type.kind));
  const isUsed = ([name, { property, type, fieldKey }]: [string, Use]) => {
    if (property) return parseChoice(configuration[property[0]] ?? '', property.slice(1)) !== undefined;
    if (name === 'checkConstraints') return Object.keys(configuration).some(isConstraintKey);
    // Spark counts NOT NULL as an invariant, and refuses a table that has one without the feature.
    if (name === 'invariants' && fields.some((field) => !field.nullable)) return true;
    return fieldKey === undefined ? kinds.has(type) : fieldKeys.some((key) => key.startsWith(fieldKey));
  };
  return Object.entries(SUPPORTED_FEATURES)
    .filter(isUsed)
    .map(([name]) => name);
}

/** The protocol's spelling of a feature that a user asks for. */
export function findFeature(given: string): string {
  const names = Object.keys(SUPPORTED_FEATURES);
  const name = parseChoice(String(given), names);
  if (name) return name;
  const message = `deltawright cannot enable the feature ${given}. It has ${names.join(', ')}.`;
  throw new UnsupportedFeatureError(String(given), message);
}
