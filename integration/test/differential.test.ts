import { describe, expect, test } from 'vitest';
import { DeltaError } from '../../packages/deltawright/src/index.ts';
import { newTable } from '../../packages/deltawright/test/support.ts';
import { Dice } from '../simulation/dice.ts';
import { disk, sorted, spark } from '../support/index.ts';
import { FULL } from '../support/settings.ts';
import { Expressions } from './differential/expressions.ts';
import { mergeStatement, type RandomMerge, randomMerge, runMerge } from './differential/merges.ts';
import { type RandomTable, randomTable, sqlRows } from './differential/tables.ts';
import { create, ourRows, range } from './helpers.ts';

const FIRST_SEED = Number(process.env.SEED ?? 1);
const seeds = (usual: number, full: number) => range(FIRST_SEED, FIRST_SEED + (FULL ? full : usual));

const CONDITIONS_A_TABLE = 30;
const MERGES_A_TABLE = 4;
/** Spark is the reference, so it skips nothing, and evaluates an expression only on the rows that reach it. */
const PLAIN_SPARK = {
  'spark.databricks.delta.stats.skipping': 'false',
  'spark.sql.parquet.filterPushdown': 'false',
  'spark.sql.subexpressionElimination.enabled': 'false',
};
/** Work that costs more than it saves on a few rows. */
const SMALL_JOBS = {
  'spark.sql.codegen.wholeStage': 'false',
  'spark.sql.codegen.factoryMode': 'NO_CODEGEN',
  'spark.sql.adaptive.enabled': 'false',
  'spark.sql.shuffle.partitions': '1',
  'spark.sql.leafNodeDefaultParallelism': '1',
  'spark.sql.constraintPropagation.enabled': 'false',
  'spark.databricks.delta.merge.materializeSource': 'none',
  'spark.databricks.delta.writeChecksumFile.enabled': 'false',
  'spark.databricks.delta.stats.collect': 'false',
};
const askSpark = (statement: string) => spark.sql(statement, { ...PLAIN_SPARK, ...SMALL_JOBS });
/** What a row can cause. Any other error would mean that we refuse a statement that is in order. */
const ROW_FAILURES = ['DELTA_EVALUATION_FAILED', 'DELTA_INVALID_VALUE', 'DELTA_DUPLICATE_KEY'];

async function inMemory({ schema, partitionBy, properties, appends }: RandomTable) {
  const made = await newTable(schema, { partitionBy, properties });
  for (const rows of appends) await made.table.append(rows);
  return made;
}

function randomConditions(dice: Dice, { leaves }: RandomTable): string[] {
  const expressions = new Expressions(dice, leaves, ['']);
  return range(0, CONDITIONS_A_TABLE).map(() => expressions.condition());
}

async function idsWhere(table: any, where: string): Promise<number[]> {
  const rows = await table.toArray({ where, columns: ['id'] });
  return rows.map(({ id }) => id).sort((a, b) => a - b);
}

/** The counts and the table's rows after a write, or the code of a failure, which must have changed nothing. */
async function outcomeOf(table: any, write: () => Promise<any>) {
  const { version } = await table.describe();
  try {
    const { rowsInserted, rowsUpdated, rowsDeleted } = await write();
    return {
      counts: [rowsInserted, rowsUpdated, rowsDeleted],
      rows: sorted(await table.toArray({ timestamps: 'string' })),
    };
  } catch (error) {
    if (!(error instanceof DeltaError && ROW_FAILURES.includes(error.code))) throw error;
    expect(await table.describe()).toMatchObject({ version });
    return { failure: error };
  }
}

describe('beside Spark', () => {
  test.each(seeds(10, 60))('conditions select the same rows (seed %i)', async (seed) => {
    const dice = new Dice(seed);
    const random = randomTable(dice);
    const conditions = randomConditions(dice, random);
    const relation = sqlRows(random.appends.flat(), random.columns, 't');
    const theirs: any[] = await askSpark(`SELECT id, array(${conditions}) AS holds FROM ${relation}`);
    const { table } = await inMemory(random);
    for (const [index, where] of conditions.entries()) {
      const expected = theirs.filter(({ holds }) => holds[index]).map(({ id }) => id);
      expect.soft(await idsWhere(table, where), where).toEqual(expected);
    }
  });

  /** Spark fails if two source rows match one target row. We fail only if both would change it, and not both by deleting it. */
  function mayTolerateRepeats({ clauses }: RandomMerge): boolean {
    const matched = clauses.filter(({ kind }) => kind === 'whenMatched');
    return matched.every(({ where }) => where) || matched.some(({ action }) => action === 'Delete');
  }

  test.concurrent.each(seeds(6, 60))('a MERGE gives the same rows, or both fail (seed %i)', async (seed) => {
    const dice = new Dice(seed);
    const random = randomTable(dice);
    const merge = randomMerge(dice, random);
    const { table } = await inMemory(random);
    const ours = await outcomeOf(table, () => runMerge(table, merge));

    const place = disk.newTable();
    await create(place, random.schema, {
      rows: random.appends.flat(),
      properties: { 'delta.enableDeletionVectors': false },
    });
    const statement = mergeStatement(spark.name(place), random, merge);
    const reply = await askSpark(statement).catch((error: Error) => error);
    if (reply instanceof Error) {
      // A row must be at fault, not the statement. Spark wraps most such errors in that of the task.
      expect(reply.message, statement).toMatch(
        /SQLSTATE: 2[123]|DELTA_NOT_NULL_CONSTRAINT|DELTA_MULTIPLE_SOURCE_ROW|DELTA_CAST_OVERFLOW|TASK_WRITE_FAILED/,
      );
      if (reply.message.includes('DELTA_MULTIPLE_SOURCE_ROW') && mayTolerateRepeats(merge)) return;
      expect(ours, `${statement}\n${reply.message}`).toHaveProperty('failure');
    } else {
      const counts = ['inserted', 'updated', 'deleted'].map((verb) => Number(reply[0][`num_${verb}_rows`]));
      expect(ours, statement).toEqual({ counts, rows: await ourRows(place) });
    }
  });
});

describe('with and without skipping', () => {
  /** No statistics bound an array's element, and a join finds no key in one: every row meets the whole condition. */
  const opaque = (condition: string) => `array(${condition})[0]`;

  test('reads select the same rows', async () => {
    const fetched = { plain: 0, opaque: 0, stored: 0 };
    for (const seed of seeds(25, 400)) {
      const dice = new Dice(1_000_000 + seed);
      const random = randomTable(dice);
      const { table, store, open } = await inMemory(random);
      if (dice.chance(0.5)) await table.delete({ where: 'id % 3 = 1' });
      if (dice.chance(0.3)) await table.checkpoint();
      const reader = await open();
      const conditions = randomConditions(dice, random);
      for (const where of conditions) {
        expect
          .soft(await idsWhere(reader, where), `seed ${seed}: ${where}`)
          .toEqual(await idsWhere(reader, opaque(where)));
      }
      const filesFetched = async (where: string) => {
        const fresh = await open();
        store.requests.length = 0;
        await idsWhere(fresh, where);
        return store.requests.filter(({ path }) => /^(?!_).*\.parquet$/.test(path)).length;
      };
      fetched.plain += await filesFetched(conditions[0]);
      fetched.opaque += await filesFetched(opaque('id < 0'));
      fetched.stored += (await table.describe()).fileCount;
    }
    expect(fetched.opaque, 'the reference skips no file').toBe(fetched.stored);
    expect(fetched.plain).toBeLessThan(0.8 * fetched.stored);
  });

  test('a run of MERGEs and a DELETE leave the same rows', async () => {
    const succeeded: boolean[] = [];
    for (const seed of seeds(15, 250)) {
      const dice = new Dice(2_000_000 + seed);
      const random = randomTable(dice);
      const [{ table }, { table: reference }] = [await inMemory(random), await inMemory(random)];
      const compare = async (what: string, write: (table: any, disguise: typeof opaque) => Promise<unknown>) => {
        const { failure, ...expected } = await outcomeOf(reference, () => write(reference, opaque));
        const { failure: ourFailure, ...actual } = await outcomeOf(table, () => write(table, String));
        expect(actual, `seed ${seed}: ${what}\n${failure ?? ourFailure}`).toEqual(expected);
        succeeded.push(!failure);
      };
      for (const merge of range(0, MERGES_A_TABLE).map(() => randomMerge(dice, random))) {
        await compare(mergeStatement('t', random, merge), (table, disguise) => runMerge(table, merge, disguise));
      }
      const [where] = randomConditions(dice, random);
      await compare(where, (table, disguise) => table.delete({ where: disguise(where) }));
    }
    expect(succeeded.filter(Boolean).length).toBeGreaterThan(0.6 * succeeded.length);
  });
});
