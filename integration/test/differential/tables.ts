import type { Dice } from '../../simulation/dice.ts';
import type { Row } from '../../support/index.ts';

/** Values of one family compare with each other. */
export type Family = 'number' | 'text' | 'time' | 'boolean' | 'binary' | 'nested';

export interface Kind {
  readonly type: string;
  readonly family: Family;
  /** In ascending order, and in the form that reads return. */
  readonly values: readonly any[];
}

export interface Column extends Kind {
  readonly name: string;
}

export interface RandomTable {
  readonly columns: readonly Column[];
  /** The columns, and the fields of those that are structs. */
  readonly leaves: readonly Column[];
  readonly schema: Record<string, string>;
  readonly partitionBy: readonly string[];
  readonly properties: object;
  /** The rows of each append. */
  readonly appends: readonly Row[][];
}

const kind = (type: string, family: Family, ...values: unknown[]): Kind => ({ type, family, values });
/** Statistics keep this much of a string. */
const PREFIX = 'a'.repeat(32);
const DAYS = ['1500-03-01', '1969-12-31', '1970-01-01', '2024-02-29', '2024-03-01', '9999-12-31'];
const TIMES = [
  '1969-12-31T23:59:59.999500',
  '1970-01-01T00:00:00.000000',
  '2024-02-29T00:00:00.000000',
  '2024-02-29T00:00:00.000001',
  '2024-02-29T00:00:00.000999',
  '2024-02-29T23:59:59.999999',
  '9999-12-31T23:59:59.999999',
];
const INT = kind('int', 'number', -(2 ** 31), -3, 0, 1, 2, 7, 2 ** 24 + 1, 2 ** 31 - 1);
const STRING = kind('string', 'text', '', '7', 'A', 'a', PREFIX, `${PREFIX}b`, `${PREFIX}🌼`, 'ab', 'b %', '～', '🌼');
const STRUCT_FIELDS = { a: INT, b: STRING };
const STRUCT = kind(
  'struct<a:int,b:string>',
  'nested',
  { a: null, b: null },
  { a: 0, b: 'a' },
  { a: 1, b: null },
  { a: 7, b: '🌼' },
);
const PLAIN_KINDS = [
  INT,
  STRING,
  STRING,
  kind('tinyint', 'number', -128, -3, 0, 1, 2, 127),
  kind('bigint', 'number', -(2n ** 63n), -3n, 0n, 1n, 7n, 2n ** 53n, 2n ** 53n + 1n, 2n ** 63n - 1n),
  kind('float', 'number', -Infinity, -2.5, 0, Math.fround(0.1), 1, 2 ** 24, Number.NaN),
  kind('double', 'number', -2.5, -0, 0, 0.1, 1, 2, 2 ** 53, Infinity, Number.NaN),
  kind('decimal(7,2)', 'number', '-2.50', '0.00', '0.10', '1.00', '1.99', '7.00', '99999.99'),
  kind(
    'decimal(38,10)',
    'number',
    '-3.0000000000',
    '0.0000000001',
    '0.1000000000',
    '1.0000000000',
    '9007199254740992.9999999999',
    '9007199254740993.0000000000',
  ),
  kind('date', 'time', ...DAYS),
  kind('timestamp', 'time', ...TIMES.map((time) => `${time}Z`)),
  kind('timestamp_ntz', 'time', ...TIMES),
  kind('boolean', 'boolean', false, true),
];
export const KINDS = [
  ...PLAIN_KINDS,
  kind('binary', 'binary', ...[[], [0], [97], [255, 0]].map((bytes) => new Uint8Array(bytes))),
  STRUCT,
  STRUCT,
  kind('array<int>', 'nested', [], [null], [1, 2]),
  kind('map<string,int>', 'nested', new Map(), new Map([['a', null]]), new Map([['b', 2]])),
];
const APPEND_COUNT = 4;
const MAX_APPEND_ROWS = 5;
const ID = { name: 'id', ...kind('int', 'number', ...Array(APPEND_COUNT * MAX_APPEND_ROWS).keys()) };

export function randomTable(dice: Dice): RandomTable {
  const others = dice.several(3, 6, (index) => ({
    name: `c${index}`,
    ...dice.pick(index === 0 ? PLAIN_KINDS : KINDS),
  }));
  const partitionBy = dice.chance(0.3) ? ['c0'] : [];
  // An empty string is no partition value.
  if (partitionBy.length > 0) others[0].values = others[0].values.filter((value) => value !== '');
  const columns = [ID, ...others];
  const fieldsOf = ({ name, type }: Column) =>
    type === STRUCT.type
      ? Object.entries(STRUCT_FIELDS).map(([field, kind]) => ({ ...kind, name: `${name}.${field}` }))
      : [];
  return {
    columns,
    leaves: [...columns, ...columns.flatMap(fieldsOf)],
    schema: { ...Object.fromEntries(columns.map(({ name, type }) => [name, type])), id: 'int not null' },
    partitionBy,
    properties: {
      'delta.enableDeletionVectors': dice.chance(0.7),
      'delta.enableChangeDataFeed': dice.chance(0.2),
      'delta.columnMapping.mode': dice.pick(['none', 'none', 'name', 'id']),
    },
    appends: Array.from({ length: APPEND_COUNT }, (_, index) => {
      const pools = others.map((column) => [column.name, narrowPool(dice, column)] as const);
      return dice.several(1, MAX_APPEND_ROWS, (row) => ({
        id: index * MAX_APPEND_ROWS + row,
        ...Object.fromEntries(pools.map(([name, pool]) => [name, dice.pick(pool)])),
      }));
    }),
  };
}

/** A few neighbouring values, so that a file's statistics tell it from others. */
function narrowPool(dice: Dice, { values }: Kind): unknown[] {
  if (dice.chance(0.1)) return [null];
  const start = dice.between(0, values.length - 1);
  return [...values.slice(start, start + dice.between(1, 3)), ...(dice.chance(0.4) ? [null] : [])];
}

export function sqlLiteral(value: any, type: string): string {
  return `CAST(${untypedLiteral(value)} AS ${type})`;
}

function untypedLiteral(value: any): string {
  if (value === null) return 'NULL';
  if (value instanceof Uint8Array) return `X'${Buffer.from(value).toString('hex')}'`;
  if (value instanceof Map) return `map(${[...value].flat().map(untypedLiteral)})`;
  if (Array.isArray(value)) return `array(${value.map(untypedLiteral)})`;
  if (typeof value === 'object') return `named_struct(${Object.entries(value).flat().map(untypedLiteral)})`;
  return Object.is(value, -0) ? "'-0.0'" : `'${value}'`;
}

/** The rows as a relation of Spark's. */
export function sqlRows(rows: readonly Row[], columns: readonly Column[], alias: string): string {
  const tuples = rows.map((row) => `(${columns.map(({ name, type }) => sqlLiteral(row[name], type))})`);
  return `(SELECT * FROM VALUES ${tuples} AS listed(${columns.map(({ name }) => name)})) AS ${alias}`;
}
