// The grammar of parse.ts again, for the compiler. Whatever it cannot read is `unknown`.
import type { TimestampForm } from './exact-date.ts';
import type { SchemaSpec, TYPE_NAMES } from './parse.ts';

/** A row of the schema, as reads return it. */
export type RowOf<Spec extends SchemaSpec, Timestamps extends TimestampForm = 'date'> = {
  -readonly [Name in keyof Spec]: ColumnOf<Spec[Name], Timestamps>;
};

/** A row of the schema, as writes accept it. Any field may be left out, and a nullable one may be null. */
export type InputRowOf<Spec extends SchemaSpec> = {
  -readonly [Name in keyof Spec]?: ColumnOf<Spec[Name], 'input'> | undefined;
};

type Form = TimestampForm | 'input';

interface Returned<Timestamps> {
  boolean: boolean;
  byte: number;
  short: number;
  integer: number;
  long: bigint;
  float: number;
  double: number;
  decimal: string;
  string: string;
  binary: Uint8Array;
  date: string;
  timestamp: Timestamps extends 'string' ? string : Date;
  timestamp_ntz: string;
  variant: unknown;
}

interface Accepted {
  boolean: boolean;
  byte: number | bigint;
  short: number | bigint;
  integer: number | bigint;
  long: bigint | number | string;
  float: number;
  double: number;
  decimal: string | bigint | number;
  string: string;
  binary: Uint8Array;
  date: string | Date;
  timestamp: Date | string;
  timestamp_ntz: string | Date;
  variant: unknown;
}

type Space = ' ' | '\n' | '\r' | '\t';
type Trim<Text> = Text extends `${Space}${infer Rest}` ? Trim<Rest> : Text;

/** `[word, rest]`. */
type Word<Text, Read extends string = ''> = Text extends `${infer Next}${infer Rest}`
  ? Next extends Space | '<' | '>' | '(' | ',' | ':'
    ? [Read, Trim<Text>]
    : Word<Rest, `${Read}${Next}`>
  : [Read, ''];

/** `[name, rest]`, from just after the opening backtick. */
type Quoted<Text, Read extends string = ''> = Text extends `${infer Part}\`${infer Rest}`
  ? Rest extends `\`${infer More}`
    ? Quoted<More, `${Read}${Part}\``>
    : [`${Read}${Part}`, Trim<Rest>]
  : false;

type FieldName<Text> = Text extends `\`${infer Rest}` ? Quoted<Rest> : Word<Text>;

type ColumnOf<Text, F extends Form> = string extends Text
  ? unknown
  : Text extends unknown
    ? Slot<Text, F, []> extends [infer Type, infer Null, '']
      ? Type | Null
      : unknown
    : never;

/** A type with its optional `not null`: `[type, null or never, rest]`, or false. */
type Slot<Text, F extends Form, Depth extends 0[]> =
  Bare<Word<Trim<Text>>, F, Depth> extends [infer Type, infer Rest] ? [Type, ...Nullability<Trim<Rest>>] : false;

type Nullability<Text> =
  Word<Text> extends [infer First extends string, infer Rest]
    ? Word<Rest> extends [infer Second extends string, infer After]
      ? Lowercase<`${First} ${Second}`> extends 'not null'
        ? [never, After]
        : [null, Text]
      : never
    : never;

/** `[type, rest]`, or false. The depth stops short of the compiler's own limit, which is an error. */
type Bare<Head, F extends Form, Depth extends 0[]> = Head extends [infer Name extends string, infer Rest]
  ? Lowercase<Name> extends infer Known extends keyof typeof TYPE_NAMES
    ? [
        (F extends 'input' ? Accepted : Returned<F>)[(typeof TYPE_NAMES)[Known]],
        Rest extends `(${string})${infer After}` ? After : Rest,
      ]
    : [Rest, Depth['length']] extends [`<${infer Inner}`, 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7]
      ? Nested<Lowercase<Name>, Inner, F, [...Depth, 0]>
      : false
  : false;

type Nested<Name, Text, F extends Form, Depth extends 0[]> = Name extends 'array'
  ? Slot<Text, F, Depth> extends [infer Item, infer Null, `>${infer Rest}`]
    ? [F extends 'input' ? readonly (Item | Null)[] : (Item | Null)[], Rest]
    : false
  : Name extends 'map'
    ? Slot<Text, F, Depth> extends [infer Key, unknown, `,${infer More}`]
      ? Slot<More, F, Depth> extends [infer Item, infer Null, `>${infer Rest}`]
        ? [MapOf<Key, Item | Null, F>, Rest]
        : false
      : false
    : Name extends 'struct'
      ? Fields<Text, F, Depth, unknown>
      : false;

type MapOf<Key, Item, F> = F extends 'input' ? ReadonlyMap<Key, Item> | Readonly<Record<string, Item>> : Map<Key, Item>;

type Fields<Text, F extends Form, Depth extends 0[], Read> =
  FieldName<Trim<Text>> extends [infer Name extends string, infer Rest]
    ? Slot<Rest extends `:${infer Type}` ? Type : Rest, F, Depth> extends [infer Type, infer Null, infer After]
      ? After extends `,${infer More}`
        ? Fields<More, F, Depth, Read & Member<Name, Type, Null, F>>
        : After extends `>${infer End}`
          ? [Flat<Read & Member<Name, Type, Null, F>>, End]
          : false
      : false
    : false;

type Member<Name extends string, Type, Null, F> = [F, null] extends ['input', Null]
  ? { [Key in Name]?: Type | null | undefined }
  : { [Key in Name]: Type | Null };

type Flat<Members> = { [Key in keyof Members]: Members[Key] } & {};
