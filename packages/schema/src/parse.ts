import { DeltaError, showValue, UnsupportedFeatureError } from './errors.ts';
import { limitedString, withDeclaredType } from './length-limits.ts';
import { isRecord } from './record.ts';
import {
  type DeltaType,
  type Field,
  field,
  MAX_DECIMAL_PRECISION,
  MAX_TYPE_DEPTH,
  type StructType,
  struct,
  typesWithin,
} from './types.ts';

/** Column names with their Spark SQL types: `{ id: 'long not null', tags: 'array<string>' }`. */
export type SchemaSpec = Record<string, string>;

/** Spark's names for the types that take no types as arguments. */
export const TYPE_NAMES = {
  boolean: 'boolean',
  byte: 'byte',
  tinyint: 'byte',
  short: 'short',
  smallint: 'short',
  int: 'integer',
  integer: 'integer',
  long: 'long',
  bigint: 'long',
  float: 'float',
  real: 'float',
  double: 'double',
  decimal: 'decimal',
  dec: 'decimal',
  numeric: 'decimal',
  string: 'string',
  char: 'string',
  character: 'string',
  varchar: 'string',
  binary: 'binary',
  date: 'date',
  timestamp: 'timestamp',
  timestamp_ltz: 'timestamp',
  timestamp_ntz: 'timestamp_ntz',
  variant: 'variant',
} as const;

const UNSUPPORTED_TYPES = new Map([
  ['interval', 'Store its length in a long column.'],
  ['void', 'Give the column the type of its future values.'],
]);

const TOKEN = /`(?:[^`]|``)*`|[\p{L}\p{M}\p{N}_]+|\S/gu;
const BARE_NAME = /^[\p{L}\p{M}\p{N}_]+$/u;
const MAX_TYPE_TEXT = 1_000_000;
const MAX_LENGTH_LIMIT = 2 ** 31 - 1;

/** Reads and validates a schema. Throws `DELTA_INVALID_SCHEMA`, or UnsupportedFeatureError for a type that we lack. */
export function parseSchema(spec: SchemaSpec): StructType {
  if (!isRecord(spec) || Object.keys(spec).length === 0) {
    throw new DeltaError(
      'DELTA_INVALID_SCHEMA',
      `A schema is an object of one or more columns, such as { id: 'long not null' }. Got ${showValue(spec)}.`,
    );
  }
  return checkedStruct(Object.entries(spec).map(([name, text]) => new ColumnParser(name, text).column()));
}

/** Reads what `describe()` gives. A table that exists may have `void` and empty structs, which a new one may not. */
export function parseDescribedSchema(spec: SchemaSpec): StructType {
  return struct(Object.entries(spec).map(([name, text]) => new ColumnParser(name, text, true).column()));
}

function checkedStruct(fields: Field[], column?: string): StructType {
  const seen = new Map<string, string>();
  for (const { name } of fields) {
    const fault = nameFault(name, seen.get(name.toLowerCase()));
    if (fault) {
      const place = column === undefined ? 'The column name' : `In column ${column}, the field name`;
      throw new DeltaError('DELTA_INVALID_SCHEMA', `${place} ${showValue(name)} ${fault}. Rename it.`);
    }
    seen.set(name.toLowerCase(), name);
  }
  return struct(fields);
}

function nameFault(name: string, twin: string | undefined): string | undefined {
  if (name === '') return 'is empty';
  if (twin !== undefined) return `repeats ${showValue(twin)}: names must differ by more than case`;
  return /\p{Surrogate}/u.test(name) ? 'is not valid Unicode' : undefined;
}

class ColumnParser {
  readonly #name: string;
  readonly #text: string;
  readonly #tokens: string[];
  readonly #isOfTable: boolean;
  #at = 0;

  constructor(name: string, text: string, isOfTable = false) {
    this.#isOfTable = isOfTable;
    this.#name = name;
    this.#text = text;
    if (typeof text !== 'string') this.#fail("Give the type as text, such as 'long not null'");
    if (text.length > MAX_TYPE_TEXT) this.#fail(`A type may be at most ${MAX_TYPE_TEXT} characters long`);
    this.#tokens = text.match(TOKEN) ?? [];
  }

  column(): Field {
    const column = this.#field(this.#name, 0);
    if (this.#at < this.#tokens.length) this.#expected("'not null' or the end");
    return withDeclaredType(column, column.type);
  }

  #field(name: string, depth: number): Field {
    const type = this.#type(depth);
    const required = this.#accept('not');
    if (required) this.#expect('null');
    return field(name, type, !required);
  }

  #type(depth: number): DeltaType {
    if (depth > MAX_TYPE_DEPTH) this.#fail(`Types may be nested at most ${MAX_TYPE_DEPTH} deep`);
    const word = this.#tokens[this.#at]?.toLowerCase() ?? '';
    if (word === 'array' || word === 'map' || word === 'struct') {
      this.#at++;
      this.#expect('<');
      const type = this.#contents(word, depth + 1);
      this.#expect('>');
      return type;
    }
    if (this.#isOfTable && this.#accept('void')) return { kind: 'void' };
    const advice = UNSUPPORTED_TYPES.get(word);
    if (advice) {
      throw new UnsupportedFeatureError(word, `Column ${this.#name}: the type ${word} is not supported. ${advice}`);
    }
    if (!Object.hasOwn(TYPE_NAMES, word)) {
      this.#expected(`a type (${[...new Set(Object.values(TYPE_NAMES))].join(', ')}, array, map or struct)`);
    }
    this.#at++;
    const kind = TYPE_NAMES[word as keyof typeof TYPE_NAMES];
    if (kind === 'string' && word !== kind) return this.#limitedString(word === 'varchar' ? word : 'char');
    return kind === 'decimal' ? this.#decimal() : { kind };
  }

  #contents(kind: 'array' | 'map' | 'struct', depth: number): DeltaType {
    if (kind === 'array') {
      const element = this.#field('element', depth);
      return { kind, element: element.type, containsNull: element.nullable };
    }
    if (kind === 'map') {
      const key = this.#field('key', depth);
      if ([...typesWithin(key.type)].some((each) => each.kind === 'variant')) {
        this.#fail("A variant cannot be compared, so it cannot be in a map's key");
      }
      this.#expect(',');
      const value = this.#field('value', depth);
      return { kind, key: key.type, value: value.type, valueContainsNull: value.nullable };
    }
    const fields: Field[] = [];
    if (this.#isOfTable && this.#tokens[this.#at] === '>') return struct(fields);
    do {
      const name = this.#fieldName();
      this.#accept(':');
      fields.push(this.#field(name, depth));
    } while (this.#accept(','));
    return this.#isOfTable ? struct(fields) : checkedStruct(fields, this.#name);
  }

  #fieldName(): string {
    const token = this.#tokens[this.#at] ?? '';
    const quoted = token.length > 1 && token.startsWith('`');
    if (!quoted && !BARE_NAME.test(token)) this.#expected('a field name');
    this.#at++;
    return quoted ? token.slice(1, -1).replaceAll('``', '`') : token;
  }

  #decimal(): DeltaType {
    if (!this.#accept('(')) return { kind: 'decimal', precision: 10, scale: 0 };
    const precision = this.#number();
    const scale = this.#accept(',') ? this.#number() : 0;
    this.#expect(')');
    if (precision < 1 || precision > MAX_DECIMAL_PRECISION || scale > precision) {
      this.#fail(`A decimal's precision is from 1 to ${MAX_DECIMAL_PRECISION}, and its scale from 0 to its precision`);
    }
    return { kind: 'decimal', precision, scale };
  }

  #limitedString(kind: 'char' | 'varchar'): DeltaType {
    this.#expect('(');
    const length = this.#number();
    this.#expect(')');
    if (length > MAX_LENGTH_LIMIT) this.#fail(`The length of a ${kind} is at most ${MAX_LENGTH_LIMIT}`);
    return limitedString({ kind, length });
  }

  #number(): number {
    if (!/^\d+$/.test(this.#tokens[this.#at] ?? '')) this.#expected('a whole number');
    return Number(this.#tokens[this.#at++]);
  }

  #accept(token: string): boolean {
    const found = this.#tokens[this.#at]?.toLowerCase() === token;
    if (found) this.#at++;
    return found;
  }

  #expect(token: string): void {
    if (!this.#accept(token)) this.#expected(`'${token}'`);
  }

  #expected(what: string): never {
    const token = this.#tokens[this.#at];
    this.#fail(`Expected ${what}, found ${token === undefined ? 'the end' : showValue(token)}`);
  }

  #fail(reason: string): never {
    throw new DeltaError(
      'DELTA_INVALID_SCHEMA',
      `Column ${this.#name} has the type ${showValue(this.#text)}. ${reason}.`,
    );
  }
}
