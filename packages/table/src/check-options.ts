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
const SIZE = rule('a whole number from 1 up', (value) => COUNT.accepts(value) && value !== 0);
const AMOUNT = rule('a number from 0 up', (value) => typeof value === 'number' && value >= 0);
const TIME = rule('a Date, or ISO text with a zone', (value) => isText(value) || typeof value === 'object');
const ASSIGNMENTS = rule('an object of values by column', (value) => isRecord(value) && !isSql(value));

/** Every option of every method. */
const RULES = {
  appId: rule('a string or a function', (value) => isText(value) || FUNCTION.accepts(value)),
  autoCompact: FLAG,
  clusterBy: NAMES,
  columns: NAMES,
  constraints: OBJECT,
  defaults: OBJECT,
  description: TEXT,
  dryRun: FLAG,
  endTimestamp: TIME,
  endVersion: COUNT,
  force: FLAG,
  generated: OBJECT,
  identity: OBJECT,
  idempotencyKey: TEXT,
  ifNotExists: FLAG,
  isolationLevel: oneOf('Serializable', 'WriteSerializable'),
  latestBy: NAMES,
  limit: COUNT,
  maxBytes: SIZE,
  maxDelayMs: AMOUNT,
  maxRows: SIZE,
  mergeSchema: rule('true, false or an object of types by column', (value) => FLAG.accepts(value) || isRecord(value)),
  name: TEXT,
  offset: FUNCTION,
  on: rule('an array of column names or, in merge, SQL', (value) => isNames(value) || isText(value) || isSql(value)),
  onCommit: FUNCTION,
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
  startTimestamp: TIME,
  startVersion: COUNT,
  storage: rule('storage options or an ObjectStore', (value) => typeof value === 'object' && value !== null),
  targetFileSize: rule('a number of bytes', (value) => COUNT.accepts(value) && value !== 0),
  timeoutMs: AMOUNT,
  timestamp: TIME,
  timestamps: oneOf('date', 'string'),
  toRows: FUNCTION,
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

/** Comes before the name of a transaction's method. */
export const IN_TRANSACTION = "a transaction's ";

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
      const isForCommit = COMMIT_OPTIONS.includes(name as OptionName) && method.startsWith(IN_TRANSACTION);
      const advice = isForCommit ? 'Pass it to transaction(work, options).' : suggestNames(name, known);
      throw invalidArgument(`${method} has no option ${showValue(name)}. ${advice}`);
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

/** A copy that outlasts the caller's reuse of its objects and arrays, as a write may wait its turn. */
export function captured<Options>(options: Options, depth = 3): Options {
  if (depth === 0 || isSql(options)) return options;
  if (Array.isArray(options)) return options.slice() as Options;
  if (options instanceof Set) return new Set(options) as Options;
  if (!isRecord(options) || Object.getPrototypeOf(options) !== Object.prototype) return options;
  return Object.fromEntries(
    Object.entries(options).map(([name, value]) => [name, captured(value, depth - 1)]),
  ) as Options;
}
