import { expect, test } from 'vitest';
import { formatType, parseDescribedSchema, parseSchema } from '../src/index.ts';

test.each([{ nothing: 'array<void>' }, { empty: 'struct<>' }])(
  'a table that exists may have %j, which a new one may not',
  (spec) => {
    const { fields } = parseDescribedSchema(spec);
    expect(Object.fromEntries(fields.map(({ name, type }) => [name, formatType(type)]))).toEqual(spec);
    expect(() => parseSchema(spec)).toThrow();
  },
);
