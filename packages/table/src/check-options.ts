import { isSql } from '@deltawright/expression';
import { DeltaError, isRecord, showValue, suggestNames } from '@deltawright/schema';

interface Rule {
  readonly expected: string;
  accepts(value: unknown): boolean;
}

const rule = (expected: string, accepts: Rule['accepts']): Rule => ({ expected, accepts });
const oneOf = (...choices: string[]) =>
  rule(choices.map((choice) => `'${choice}'`).join(' or '), (value) => choices.includes(value as string));
const isText = (value: unknown) => typeof value === 'string';
const isNames = (value: unknown) => Array.isArray(value) && value.every(isText);

const FLAG = rule('true or false', (value) => typeof value === 'boolean');
const TEXT = rule('a string', isText);
const FUNCTION = rule('a function', (value) => typeof value === 'function');
const OBJECT = rule('an object', isRecord);
const NAMES = rule('an array of column names', isNames);
const COUNT = rule('a whole number from 0 up', (value) => Number.isSafeInteger(value) && (value as number) >= 0);
const AMOUNT = rule('a number from 0 up', (value) => typeof value === 'number' && value >= 0);
const ASSIGNMENTS = rule('an object of values by column', (value) => isRecord(value) && !isSql(value));

/** Every option of every method. */
const RULES = {
  autoCompact: FLAG,
  columns: NAMES,
  description: TEXT,
  dryRun: FLAG,
  force: FLAG,
  idempotencyKey: TEXT,
  ifNotExists: FLAG,
  isolationLevel: oneOf('Serializable', 'WriteSerializable'),
  latestBy: NAMES,
  limit: COUNT,
  name: TEXT,
  on: rule('an array of column names or, in merge, SQL', (value) => isNames(value) || isText(value) || isSql(value)),
  onConflict: oneOf('retry', 'fail'),
  onEvent: FUNCTION,
  onInvalidRow: FUNCTION,
  partitionBy: NAMES,
  properties: OBJECT,
  replace: FLAG,
  retentionHours: AMOUNT,
  schema: OBJECT,
  set: ASSIGNMENTS,
  signal: rule('an AbortSignal', (value) => typeof (value as AbortSignal | null)?.aborted === 'boolean'),
  storage: rule('storage options or an ObjectStore', (value) => typeof value === 'object' && value !== null),
  targetFileSize: rule('a number of bytes', (value) => COUNT.accepts(value) && value !== 0),
  timeoutMs: AMOUNT,
  timestamp: rule('a Date, or ISO text with a zone', (value) => isText(value) || typeof value === 'object'),
  timestamps: oneOf('date', 'string'),
  txn: rule('{ appId, version } or an array of them', (value) => isRecord(value) || Array.isArray(value)),
  userMetadata: TEXT,
  values: ASSIGNMENTS,
  version: COUNT,
  where: rule('SQL text, a sql template or an object of equalities', (value) => isText(value) || isRecord(value)),
  zOrderBy: NAMES,
} satisfies Record<string, Rule>;

export type OptionName = keyof typeof RULES;

export const COMMIT_OPTIONS: readonly OptionName[] = [
  'signal',
  'timeoutMs',
  'isolationLevel',
  'onConflict',
  'userMetadata',
  'onEvent',
  'idempotencyKey',
  'txn',
];

export function invalidArgument(message: string): DeltaError {
  return new DeltaError('DELTA_INVALID_ARGUMENT', message);
}

/** Refuses unknown options too: a misspelt `idempotencyKey` or `where` must not pass for an absent one. */
export function checkOptions(
  method: string,
  options: unknown,
  allowed: readonly OptionName[],
  required: readonly OptionName[] = [],
): void {
  if (options !== undefined && (!isRecord(options) || isSql(options))) {
    throw invalidArgument(`The options of ${method} must be an object, such as { ${required[0] ?? allowed[0]}: ... }.`);
  }
  const known = [...required, ...allowed];
  for (const [name, value] of Object.entries(options ?? {})) {
    if (!known.includes(name as OptionName)) {
      throw invalidArgument(`${method} has no option ${showValue(name)}. ${suggestNames(name, known)}`);
    }
    const { accepts, expected } = RULES[name as OptionName];
    if (value !== undefined && !accepts(value)) {
      // A mistaken `storage` may be a connection string.
      const got = name === 'storage' ? typeof value : showValue(value);
      throw invalidArgument(`In ${method}, ${name} must be ${expected}, not ${got}.`);
    }
  }
  const missing = required.find((name) => options?.[name] === undefined);
  if (missing) {
    const advice = missing === 'where' ? " To mean all rows, pass where: 'true'." : '';
    throw invalidArgument(`${method} needs the option ${missing}: ${RULES[missing].expected}.${advice}`);
  }
}

/** Where leaving a condition out widens a write to all rows, `undefined` is more likely a slip than a choice. */
export function checkWhereIsMeant(method: string, options: { readonly where?: unknown } | undefined): void {
  if (options && 'where' in options && options.where === undefined) {
    throw invalidArgument(`In ${method}, where is undefined. Pass a condition, or leave where out to mean all rows.`);
  }
}
