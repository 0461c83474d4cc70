import type { Protocol } from './actions.ts';

/** Before features were listed, each writer version implied its own and those of all earlier versions. */
const IMPLIED_FROM_WRITER_VERSION: Readonly<Record<string, number>> = {
  appendOnly: 2,
  invariants: 2,
  checkConstraints: 3,
  changeDataFeed: 4,
  generatedColumns: 4,
  columnMapping: 5,
  identityColumns: 6,
};

const READER_FEATURES = [
  'columnMapping',
  'deletionVectors',
  'timestampNtz',
  'typeWidening',
  'v2Checkpoint',
  'vacuumProtocolCheck',
  'variantType',
  'variantShredding',
];

const PREREQUISITES: Readonly<Record<string, string>> = {
  rowTracking: 'domainMetadata',
  clustering: 'domainMetadata',
  variantShredding: 'variantType',
};

/** A feature's preview has the same format as its release. */
export function releasedName(feature: string): string {
  return feature.replace(/-preview$/, '');
}

export function supports(protocol: Protocol, feature: string): boolean {
  return writerFeaturesOf(protocol).some((name) => releasedName(name) === feature);
}

export function readsMapping({ minReaderVersion, readerFeatures }: Protocol): boolean {
  return minReaderVersion === 2 || (readerFeatures?.includes('columnMapping') ?? false);
}

/** The smallest protocol that supports the features, and all that `existing` does: that one itself if it suffices. */
export function protocolFor(features: readonly string[], existing?: Protocol): Protocol {
  const current = existing ?? { minReaderVersion: 1, minWriterVersion: 1 };
  const missing = features
    .flatMap((name) => (Object.hasOwn(PREREQUISITES, name) ? [name, PREREQUISITES[name]] : [name]))
    .filter((name) => !supports(current, releasedName(name)) || (name === 'columnMapping' && !readsMapping(current)));
  if (missing.length === 0 && existing) return existing;
  const writerFeatures = [...new Set([...writerFeaturesOf(current), ...missing])];
  const forReaders = writerFeatures.filter((name) => READER_FEATURES.includes(releasedName(name)));
  if (current.minReaderVersion >= 3 || forReaders.some((name) => name !== 'columnMapping')) {
    const readerFeatures = [...new Set([...(current.readerFeatures ?? []), ...forReaders])];
    return { minReaderVersion: 3, minWriterVersion: 7, readerFeatures, writerFeatures };
  }
  const minReaderVersion = Math.max(current.minReaderVersion, forReaders.length > 0 ? 2 : 1);
  // A plain version suits more engines, but is used only where it implies nothing beyond what is needed.
  const minWriterVersion = Math.max(2, ...writerFeatures.map((name) => IMPLIED_FROM_WRITER_VERSION[name] ?? 7));
  const plain = { minReaderVersion, minWriterVersion };
  const isExact = minWriterVersion < 7 && writerFeaturesOf(plain).length === writerFeatures.length;
  if (current.minWriterVersion < 7 && (minWriterVersion === 2 || isExact)) return plain;
  return { minReaderVersion, minWriterVersion: 7, writerFeatures };
}

export function writerFeaturesOf({ minReaderVersion, minWriterVersion, writerFeatures }: Protocol): readonly string[] {
  if (minWriterVersion >= 7) return writerFeatures ?? [];
  return Object.entries(IMPLIED_FROM_WRITER_VERSION)
    .filter(([name, version]) => version <= minWriterVersion && (name !== 'columnMapping' || minReaderVersion >= 2))
    .map(([name]) => name);
}
