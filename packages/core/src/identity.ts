import { isDeepStrictEqual } from 'node:util';
import {
  DeltaError,
  type Field,
  findField,
  formatType,
  isRecord,
  quoteName,
  type StructType,
  showValue,
  struct,
} from '@deltawright/schema';
import type { Metadata } from './actions.ts';
import { invalidSchema, withMetadata, withoutMetadata } from './schema-paths.ts';
import { formatSchemaString, parseSchemaString } from './schema-string.ts';
import type { Snapshot } from './snapshot.ts';

export const IDENTITY_PREFIX = 'delta.identity.';
const START = `${IDENTITY_PREFIX}start`;
const STEP = `${IDENTITY_PREFIX}step`;
const MARK = `${IDENTITY_PREFIX}highWaterMark`;
const ALLOWS_EXPLICIT = `${IDENTITY_PREFIX}allowExplicitInsert`;

export interface IdentityColumn {
  readonly field: Field;
  readonly start: bigint;
  readonly step: bigint;
  /** The last value handed out: the lowest, if the step is negative. */
  readonly highWaterMark?: bigint;
  readonly allowsExplicit: boolean;
}

/** How an identity column numbers new rows. `start` and `step` are 1 by default. */
export interface IdentityOptions {
  readonly start?: number | bigint;
  readonly step?: number | bigint;
  /** Lets a row bring its own value, which may then repeat a generated one. */
  readonly allowExplicit?: boolean;
}

export function identityColumnsOf(schema: StructType): IdentityColumn[] {
  return schema.fields
    .filter((field) => Object.keys(field.metadata).some((key) => key.startsWith(IDENTITY_PREFIX)))
    .map((field) => {
      const [start, step, highWaterMark] = [START, STEP, MARK].map((key) => asLong(field.metadata[key]));
      if (start === undefined || !step || (MARK in field.metadata && highWaterMark === undefined)) {
        throw new DeltaError(
          'DELTA_CORRUPT_TABLE',
          `The identity column ${quoteName(field.name)} has no valid start, step or high-water mark. ` +
            'Repair it with the engine that wrote it.',
        );
      }
      return { field, start, step, highWaterMark, allowsExplicit: field.metadata[ALLOWS_EXPLICIT] === true };
    });
}

export function withIdentity(field: Field, options: IdentityOptions): Field {
  const name = quoteName(field.name);
  const refuse = (problem: string) => new DeltaError('DELTA_INVALID_ARGUMENT', `The identity of ${name} ${problem}.`);
  if (!isRecord(options) || Object.keys(options).some((key) => !['start', 'step', 'allowExplicit'].includes(key))) {
    throw refuse(`takes start, step and allowExplicit, not ${showValue(options)}`);
  }
  if (field.type.kind !== 'long') {
    throw invalidSchema(`The identity column ${name} is ${formatType(field.type)}. Make it long.`);
  }
  const { start = 1, step = 1, allowExplicit = false } = options;
  for (const [option, value] of Object.entries({ start, step })) {
    if ((typeof value === 'bigint' || Number.isSafeInteger(value)) && asLong(value) !== undefined) continue;
    throw refuse(`needs a 64-bit integer for ${option}, not ${showValue(value)}`);
  }
  if (asLong(step) === 0n) throw refuse('needs a step other than 0');
  if (typeof allowExplicit !== 'boolean') throw refuse('needs true or false for allowExplicit');
  return withMetadata(field, { [START]: start, [STEP]: step, [ALLOWS_EXPLICIT]: allowExplicit });
}

/** Sets aside `count` values of each column, from its first on by its step. They are ours once `metadata` commits. */
export function reserveIdentities(
  snapshot: Snapshot,
  counts: ReadonlyMap<string, number>,
): { metadata: Metadata; firsts: Map<string, bigint> } {
  const columns = identityColumnsOf(snapshot.schema);
  const firsts = new Map<string, bigint>();
  const marks = new Map<Field, bigint>();
  for (const [name, count] of counts) {
    const column = columns.find(({ field }) => field === findField(snapshot.schema.fields, name));
    if (!column) throw invalidSchema(`${quoteName(name)} is not an identity column.`);
    const { field, start, step, highWaterMark } = column;
    // A mark that another engine took from the data may lie between two steps, or before the start.
    const isUnused = highWaterMark === undefined || isBeyond(start, highWaterMark, step);
    const first = isUnused ? start : start + ((highWaterMark - start) / step + 1n) * step;
    firsts.set(name, first);
    if (count === 0) continue;
    const last = first + BigInt(count - 1) * step;
    if (asLong(last) === undefined) {
      throw new DeltaError(
        'DELTA_LIMIT_EXCEEDED',
        `The identity column ${quoteName(name)} has too few 64-bit values left for ${count} more. ` +
          'Copy the rows to a table with another start or step.',
      );
    }
    marks.set(field, last);
  }
  if (marks.size === 0) return { metadata: snapshot.metadata, firsts };
  const schemaString = formatSchemaString(withMarks(snapshot.schema, marks));
  return { metadata: { ...snapshot.metadata, schemaString }, firsts };
}

/** Whether the two differ by nothing but high-water marks, none of which moved back. */
export function isIdentityAdvance(before: Metadata, after: Metadata): boolean {
  const rest = (metadata: Metadata) => JSON.parse(JSON.stringify({ ...metadata, schemaString: undefined }));
  if (!isDeepStrictEqual(rest(before), rest(after))) return false;
  const [old, next] = [before, after].map(({ schemaString }) => parseSchemaString(schemaString));
  return isDeepStrictEqual(withoutMarks(old), withoutMarks(next)) && keepsMarks(old, next);
}

/** Whether each mark of `before` is in `after` too, or has moved on. */
export function keepsMarks(before: StructType, after: StructType): boolean {
  return identityColumnsOf(before).every(({ field, step, highWaterMark }) => {
    if (highWaterMark === undefined) return true;
    const later = asLong(findField(after.fields, field.name)?.metadata[MARK]);
    return later !== undefined && !isBeyond(highWaterMark, later, step);
  });
}

/** The target's schema, with every mark that has moved on since. `keyOf` pairs the columns of the two. */
export function withLatestMarks(target: Snapshot, current: Snapshot, keyOf: (table: Snapshot, field: Field) => string) {
  const latest = new Map(identityColumnsOf(current.schema).map((each) => [keyOf(current, each.field), each]));
  const marks = new Map<Field, bigint>();
  for (const { field, step, highWaterMark } of identityColumnsOf(target.schema)) {
    const mark = latest.get(keyOf(target, field))?.highWaterMark;
    if (mark === undefined) continue;
    if (highWaterMark === undefined || isBeyond(mark, highWaterMark, step)) marks.set(field, mark);
  }
  return withMarks(target.schema, marks);
}

export function withoutMarks(schema: StructType): StructType {
  return struct(schema.fields.map((field) => withoutMetadata(field, (key) => key === MARK)));
}

function withMarks(schema: StructType, marks: ReadonlyMap<Field, bigint>): StructType {
  return struct(
    schema.fields.map((each) => (marks.has(each) ? withMetadata(each, { [MARK]: marks.get(each) }) : each)),
  );
}

function isBeyond(value: bigint, mark: bigint, step: bigint): boolean {
  return step > 0n ? value > mark : value < mark;
}

function asLong(value: unknown): bigint | undefined {
  const exact = /^-?\d{1,19}$/.test(String(value)) ? BigInt(String(value)) : undefined;
  return exact !== undefined && BigInt.asIntN(64, exact) === exact ? exact : undefined;
}
