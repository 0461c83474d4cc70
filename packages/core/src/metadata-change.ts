import { isDeepStrictEqual } from 'node:util';
import { type DeltaType, type Field, hasCode, struct } from '@deltawright/schema';
import { fieldsWithin } from './schema-string.ts';
import type { Snapshot } from './snapshot.ts';

/** These tune layout and upkeep. Any other `delta.` property, known or not, may decide what a write must do. */
const TUNING_PROPERTY =
  /^delta\.(autoOptimize|checkpoint|dataSkipping|targetFileSize|tuneFileSizes|random|enableExpiredLogCleanup|(log|deletedFile)RetentionDuration)/;

/**
 * Whether a write prepared under `before` is still right under `after`: the metadata differs only by added nullable
 * top-level columns, comments, or properties that do not bear on a write. The protocol is not compared.
 */
export function isHarmlessChange(before: Snapshot, after: Snapshot): boolean {
  if (before.metadata === after.metadata) return true;
  if (!isDeepStrictEqual(essentialsOf(before), essentialsOf(after))) return false;
  try {
    const known = new Set(before.schema.fields.map((each) => each.name));
    const kept = after.schema.fields.filter((each) => known.has(each.name));
    const added = after.schema.fields.filter((each) => !known.has(each.name));
    return isDeepStrictEqual(uncommented(before.schema), uncommented(struct(kept))) && added.every(isPlainAndNullable);
  } catch (error) {
    if (hasCode(error, 'DELTA_UNSUPPORTED_FEATURE')) return false;
    throw error;
  }
}

function essentialsOf({ metadata }: Snapshot) {
  const bearsOnWrites = ([key]: [string, string]) => /^delta\./i.test(key) && !TUNING_PROPERTY.test(key);
  return {
    id: metadata.id,
    provider: metadata.format.provider,
    partitionColumns: metadata.partitionColumns,
    properties: Object.fromEntries(Object.entries(metadata.configuration).filter(bearsOnWrites)),
  };
}

/** Metadata other than a comment may be a default, a generation rule or a constraint. */
function isPlainAndNullable(added: Field): boolean {
  const isPlain = ({ field }: { field: Field }) => Object.keys(field.metadata).every((key) => key === 'comment');
  return added.nullable && [...fieldsWithin(struct([added]))].every(isPlain);
}

function uncommented(type: DeltaType): DeltaType {
  if (type.kind === 'array') return { ...type, element: uncommented(type.element) };
  if (type.kind === 'map') return { ...type, key: uncommented(type.key), value: uncommented(type.value) };
  if (type.kind !== 'struct') return type;
  return struct(
    type.fields.map((each) => ({ ...each, type: uncommented(each.type), metadata: { ...each.metadata, comment: '' } })),
  );
}
