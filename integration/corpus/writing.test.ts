import { type DeltaType, type StructType, struct } from '@deltawright/schema';
import { expect, test } from 'vitest';
import { corpus, type Row, sorted, spark, sparkJsonRow, type TestTable } from '../support/index.ts';
import { MISDESCRIBED, plainFields, READABLE, unpacked } from './tables.ts';

const READ_ONLY: Record<string, string> = {
  'kernel-partitioned_with_materialize_feature': 'materializePartitionColumns',
  'rs-table_with_liquid_clustering': 'liquid',
};
const AS_JSON = `to_json(struct(*), map('timestampFormat', "yyyy-MM-dd'T'HH:mm:ss.SSSSSS'Z'",
  'timestampNTZFormat', "yyyy-MM-dd'T'HH:mm:ss.SSSSSS"))`;
/** Compiling a query costs more than running it on a few rows. */
const INTERPRETED = { 'spark.sql.codegen.wholeStage': 'false', 'spark.sql.codegen.factoryMode': 'NO_CODEGEN' };

/** A value of the type, in the form that reads return, which differs for each digit. */
function sample(type: DeltaType, digit: number): unknown {
  switch (type.kind) {
    case 'struct':
      return Object.fromEntries(type.fields.map(({ name, type }) => [name, sample(type, digit)]));
    case 'array':
      return [sample(type.element, digit)];
    case 'map':
      return new Map([[sample(type.key, digit), sample(type.value, digit)]]);
    case 'decimal':
      return type.scale === 0 ? `${digit}` : `0.${`${digit}`.repeat(type.scale)}`;
    default:
      return {
        boolean: digit % 2 === 0,
        byte: digit,
        short: digit,
        integer: digit,
        long: BigInt(digit),
        float: digit / 4,
        double: digit / 10,
        string: `é/${digit} %`,
        binary: new Uint8Array([digit]),
        date: `2031-01-0${digit}`,
        timestamp: `2031-01-01T00:00:00.00000${digit}Z`,
        timestamp_ntz: `2031-01-01T00:00:00.00000${digit}`,
        variant: { digit },
        void: null,
      }[type.kind];
  }
}

async function sparkReads(place: TestTable, schema: StructType): Promise<Row[]> {
  const lines = await spark.sql(`SELECT ${AS_JSON} AS line FROM ${spark.name(place)}`, INTERPRETED);
  return lines.map(({ line }) => sparkJsonRow(line as string, schema));
}

/** For a table too large to list: the rows that Spark finds more often in it than in its original, and less often. */
async function sparkCompares(place: TestTable, original: TestTable, schema: StructType) {
  const columns = schema.fields.map(({ name }) => `\`${name}\``);
  const rows = await spark.sql(`SELECT to_json(struct(${columns})) AS line, sum(sign) AS gain FROM (
    SELECT *, 1 AS sign FROM ${spark.name(place)} UNION ALL SELECT *, -1 FROM ${spark.name(original)}
  ) GROUP BY ${columns} HAVING gain <> 0`);
  const repeated = (sign: number) =>
    rows.flatMap(({ line, gain }) =>
      Array(Math.max(0, sign * Number(gain))).fill(sparkJsonRow(line as string, schema)),
    );
  return { arrived: repeated(1), left: repeated(-1) };
}

/** No model predicts a new identity value, so each is checked to be unique, and then left out. */
function withoutNew(identity: string | undefined, before: Row[], rows: Row[]): Row[] {
  if (!identity) return rows;
  expect(new Set(rows.map((row) => row[identity]).filter((value) => value !== null)).size).toBe(rows.length);
  const old = new Set(before.map((row) => row[identity]));
  return rows.map(({ [identity]: value, ...rest }) => (old.has(value) ? { ...rest, [identity]: value } : rest));
}

test.each(Object.entries(READ_ONLY))('%s is not written to, as it has the feature %s', async (name, feature) => {
  const { place, schema, table } = await unpacked(name);
  const stored = await place.list();
  await expect(table.append([sample(schema, 1)])).rejects.toMatchObject({ code: 'DELTA_UNSUPPORTED_FEATURE', feature });
  await expect(table.delete({ where: 'true' })).rejects.toMatchObject({ feature });
  await expect(table.optimize()).rejects.toMatchObject({ feature });
  expect(await place.list()).toEqual(stored);
});

test.concurrent.each(READABLE.filter(({ name }) => !READ_ONLY[name]).map(({ name }) => name))(
  'Spark reads %s as predicted, after our changes',
  async (name) => {
    const { place, schema, table, read, expected } = await unpacked(name);
    const identity = schema.fields.find(({ metadata }) => 'delta.identity.start' in metadata)?.name;
    const given = struct(schema.fields.filter((field) => field.name !== identity));
    const known = expected ?? (await read({ limit: 1_000 }));
    const variety = (column: string) => new Set(known.map((row) => row[column])).size;
    const [key] = plainFields(given)
      .map((field) => field.name)
      .filter((column) => column !== MISDESCRIBED[name])
      .sort((a, b) => variety(b) - variety(a));
    const changed = given.fields.findLast(({ name, type }) => name !== key && type.kind !== 'void') ?? given.fields[0];
    const newRow = (digit: number) => sample(given, digit) as Row;
    const [toUpdate, toDelete] = [known[0] ?? newRow(1), known.slice(1).at(-1) ?? newRow(2)];
    const like = (model: Row) => (key ? { [key]: model[key] } : 'true');
    const isLike = (model: Row) => (row: Row) => !key || Object.is(row[key], model[key]);

    // Of a large table, the model holds only the rows that the changes concern.
    const before = expected ?? (await read({ where: { [key]: [toUpdate[key], toDelete[key]] } }));
    const appended = [newRow(1), newRow(2), Object.fromEntries(given.fields.map(({ name }) => [name, toUpdate[name]]))];
    await table.append(appended);
    let model = [...before, ...appended];
    // Spark must then take the other engine's files from our checkpoint, and the rest from our commits.
    await table.checkpoint();

    const set = { [changed.name]: sample(changed.type, 3) };
    expect(await table.update({ where: like(toUpdate), set })).toMatchObject({
      rowsUpdated: model.filter(isLike(toUpdate)).length,
    });
    model = model.map((row) => (isLike(toUpdate)(row) ? { ...row, ...set } : row));

    expect(await table.delete({ where: like(toDelete) })).toMatchObject({
      rowsDeleted: model.filter(isLike(toDelete)).length,
    });
    model = model.filter((row) => !isLike(toDelete)(row));

    // Two files in one partition leave something to compact in every table.
    for (const row of [newRow(4), newRow(4)]) await table.append([row]);
    model.push(newRow(4), newRow(4));
    expect(await table.optimize()).toMatchObject({ committed: true });

    if (expected) {
      expect(sorted(withoutNew(identity, before, await read()))).toEqual(sorted(model));
      expect(sorted(withoutNew(identity, before, await sparkReads(place, schema)))).toEqual(sorted(model));
    } else {
      const { arrived, left } = await sparkCompares(place, await corpus.unpack(name), schema);
      expect(sorted([...before, ...arrived])).toEqual(sorted([...model, ...left]));
    }
  },
);
