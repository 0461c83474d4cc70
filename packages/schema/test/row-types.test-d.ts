// Checked by the compiler: `pnpm typecheck`.
import type { InputRowOf, RowOf } from '@deltawright/schema';
import { expectTypeOf } from 'vitest';

type Out<Text extends string> = RowOf<{ column: Text }>['column'];
type In<Text extends string> = Exclude<InputRowOf<{ column: Text }>['column'], undefined>;

expectTypeOf<Out<'long not null'>>().toEqualTypeOf<bigint>();
expectTypeOf<Out<' BigInt  NOT\nNull '>>().toEqualTypeOf<bigint>();
expectTypeOf<Out<'tinyint' | 'smallint' | 'int' | 'real' | 'double'>>().toEqualTypeOf<number | null>();
expectTypeOf<Out<'decimal(12, 2) not null'>>().toEqualTypeOf<string>();
expectTypeOf<Out<'date' | 'timestamp_ntz' | 'numeric'>>().toEqualTypeOf<string | null>();
expectTypeOf<Out<'timestamp'>>().toEqualTypeOf<Date | null>();
expectTypeOf<RowOf<{ at: 'array<timestamp not null>' }, 'string'>>().toEqualTypeOf<{ at: string[] | null }>();
expectTypeOf<Out<'binary not null'>>().toEqualTypeOf<Uint8Array>();
expectTypeOf<Out<'ARRAY<boolean>'>>().toEqualTypeOf<(boolean | null)[] | null>();
expectTypeOf<Out<'map<decimal(3,1), array<int not null>> not null'>>().toEqualTypeOf<Map<string, number[] | null>>();
expectTypeOf<
  Out<'struct<userId: long not null, `a.``b` string, in: struct<x:date> not null> not null'>
>().toEqualTypeOf<{
  userId: bigint;
  'a.`b': string | null;
  in: { x: string | null };
}>();

expectTypeOf<Out<string>>().toBeUnknown();
expectTypeOf<Out<'text'>>().toBeUnknown();
expectTypeOf<Out<'array<int'>>().toBeUnknown();
expectTypeOf<Out<'int null'>>().toBeUnknown();
expectTypeOf<Out<'array<array<array<array<array<array<array<array<int>>>>>>>>'>>().not.toBeUnknown();
expectTypeOf<Out<'array<array<array<array<array<array<array<array<array<int>>>>>>>>>'>>().toBeUnknown();
expectTypeOf<RowOf<Record<string, string>>>().toEqualTypeOf<Record<string, unknown>>();

expectTypeOf<In<'long not null'>>().toEqualTypeOf<bigint | number | string>();
expectTypeOf<In<'timestamp'>>().toEqualTypeOf<Date | string | null>();
expectTypeOf<In<'struct<a: string not null, b: boolean> not null'>>().toEqualTypeOf<{
  a: string;
  b?: boolean | null;
}>();

const schema = {
  id: 'long not null',
  tags: 'map<string, int>',
  lines: 'array<struct<sku: string not null, price: decimal(9,2), at: timestamp>>',
} as const;
type Input = InputRowOf<typeof schema>;

expectTypeOf<RowOf<typeof schema>>().toExtend<Input>();
({}) satisfies Input;
({ id: 1, tags: { a: 1 }, lines: [{ sku: 'x' }, null] }) satisfies Input;
// @ts-expect-error: the column is NOT NULL.
({ id: null }) satisfies Input;
// @ts-expect-error: there is no such column.
({ name: 'x' }) satisfies Input;
// @ts-expect-error: sku is NOT NULL.
({ lines: [{ price: 1 }] }) satisfies Input;
