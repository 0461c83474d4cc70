import { isDeepStrictEqual } from 'node:util';
import { type Field, hasCode, type StructType, struct } from '@deltawright/schema';
import type { Action } from './actions.ts';
import { isMappingKey, MAX_COLUMN_ID } from './column-mapping.ts';
import { identityColumnsOf, keepsMarks, withoutMarks } from './identity.ts';
import { mapFields, withMetadata } from './schema-paths.ts';
import { fieldsWithin } from './schema-string.ts';
import type { Snapshot } from './snapshot.ts';

/** These tune layout and upkeep. Any other `delta.` property, known or not, may decide what a write must do. */
const TUNING_PROPERTY =
  /^delta\.(autoOptimize|checkpoint|dataSkipping|targetFileSize|tuneFileSizes|random|enableExpiredLogCleanup|(log|deletedFile)RetentionDuration)/;

/**
 * Whether a write prepared under `before` is still right under `after`: the metadata differs only by added nullable
 * top-level columns, comments, identity marks that moved on, or properties that do not bear on a write.
 * The protocol is not compared.
 */
export function isHarmlessChange(before: Snapshot, after: Snapshot): boolean {
  if (before.metadata === after.metadata) return true;
  if (!isDeepStrictEqual(essentialsOf(before), essentialsOf(after))) return false;
  try {
    const known = new Set(before.schema.fields.map((each) => each.name));
    const kept = after.schema.fields.filter((each) => known.has(each.name));
    const added = after.schema.fields.filter((each) => !known.has(each.name));
    // A replaced table counts from its start again, and knows nothing of the values that a write has reserved.
    const isRenumbered =
      before.metadata.createdTime !== after.metadata.createdTime && identityColumnsOf(after.schema).length > 0;
    return (
      !isRenumbered &&
      isDeepStrictEqual(essentialSchema(before.schema), essentialSchema(struct(kept))) &&
      added.every(isPlainAndNullable) &&
      keepsMarks(before.schema, after.schema)
    );
  } catch (error) {
    if (hasCode(error, 'DELTA_UNSUPPORTED_FEATURE')) return false;
    throw error;
  }
}

/** The protocol and metaData actions that turn one table into the other, where they differ. */
export function definitionChanges(before: Snapshot, after: Snapshot): Action[] {
  // Engines order the keys of a schema string differently, and omit absent fields or not.
  const contentOf = ({ metadata: { name, description, createdTime, ...rest }, schema }: Snapshot) => [
    { ...rest, schemaString: schema },
    name,
    description,
    createdTime,
  ];
  const actions: Action[] = after.protocol === before.protocol ? [] : [{ protocol: after.protocol }];
  return isDeepStrictEqual(contentOf(before), contentOf(after)) ? actions : [...actions, { metaData: after.metadata }];
}

function essentialsOf({ metadata, mappingMode }: Snapshot) {
  const bearsOnWrites = ([key]: [string, string]) =>
    /^delta\./i.test(key) && !TUNING_PROPERTY.test(key) && key !== MAX_COLUMN_ID;
  return {
    id: metadata.id,
    mappingMode,
    provider: metadata.format.provider,
    partitionColumns: metadata.partitionColumns,
    properties: Object.fromEntries(Object.entries(metadata.configuration).filter(bearsOnWrites)),
  };
}

/** Metadata other than a comment and column mapping may be a default, a generation rule or a constraint. */
function isPlainAndNullable(added: Field): boolean {
  const isPlain = ({ field }: { field: Field }) =>
    Object.keys(field.metadata).every((key) => key === 'comment' || isMappingKey(key));
  return added.nullable && [...fieldsWithin(struct([added]))].every(isPlain);
}

function essentialSchema(schema: StructType): StructType {
  return mapFields(withoutMarks(schema), (field) => withMetadata(field, { comment: '' }));
}
