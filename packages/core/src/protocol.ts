import { type StructType, typesWithin } from '@deltawright/schema';
import type { Protocol } from './actions.ts';
import { fieldsWithin } from './schema-string.ts';

/** Before features were listed, each writer version implied its own and those of all earlier versions. */
const IMPLIED_FROM_WRITER_VERSION = {
  appendOnly: 2,
  invariants: 2,
  checkConstraints: 3,
  changeDataFeed: 4,
  generatedColumns: 4,
  columnMapping: 5,
  identityColumns: 6,
};

/** The smallest protocol that serves the schema and properties, and keeps all that `current` supports. */
export function protocolFor(
  schema: StructType,
  configuration: Readonly<Record<string, string>>,
  current: Protocol = { minReaderVersion: 1, minWriterVersion: 1 },
): Protocol {
  const forReaders: string[] = [];
  const forWriters: string[] = [];
  if (configuration['delta.enableDeletionVectors'] === 'true') forReaders.push('deletionVectors');
  if ([...typesWithin(schema)].some((type) => type.kind === 'timestamp_ntz')) forReaders.push('timestampNtz');
  if (configuration['delta.appendOnly'] === 'true') forWriters.push('appendOnly');
  // Spark counts NOT NULL as an invariant, and refuses a table that has one without the feature.
  if ([...fieldsWithin(schema)].some(({ field }) => !field.nullable)) forWriters.push('invariants');

  if (forReaders.length === 0 && current.minWriterVersion < 7) {
    return { ...current, minWriterVersion: Math.max(current.minWriterVersion, 2) };
  }
  const writerFeatures = [...new Set([...writerFeaturesOf(current), ...forReaders, ...forWriters])];
  if (forReaders.length === 0) return { ...current, writerFeatures };
  const kept = current.readerFeatures ?? writerFeatures.filter((name) => name === 'columnMapping');
  const readerFeatures = [...new Set([...kept, ...forReaders])];
  return { minReaderVersion: 3, minWriterVersion: 7, readerFeatures, writerFeatures };
}

function writerFeaturesOf({ minReaderVersion, minWriterVersion, writerFeatures }: Protocol): readonly string[] {
  if (minWriterVersion >= 7) return writerFeatures ?? [];
  return Object.entries(IMPLIED_FROM_WRITER_VERSION)
    .filter(([name, version]) => version <= minWriterVersion && (name !== 'columnMapping' || minReaderVersion >= 2))
    .map(([name]) => name);
}
