import { readFileSync } from 'node:fs';
import { MemoryStore } from '@deltawright/storage';
import { FaultStore } from '@deltawright/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  ConcurrentAppendError,
  ConcurrentDeleteDeleteError,
  ConcurrentDeleteReadError,
  DeltaTable,
} from '../../src/index.ts';
import { errorOf, LOCATION, newTable, storedFiles } from '../support.ts';
import {
  BASE_ROWS,
  BASE_VERSION,
  FIRST_ROWS,
  OPERATIONS,
  type Operation,
  OTHER_ID,
  type Row,
  SCHEMA,
  SECOND_ROWS,
  WINNERS_ID,
} from './operations.ts';

const NAMES = Object.keys(OPERATIONS);
const ISOLATION_LEVELS = ['WriteSerializable', 'Serializable'];
const LAYOUTS = [true, false].flatMap((vectors) => [false, true].map((partitioned) => ({ vectors, partitioned })));

interface Race {
  winner: Operation;
  loser: Operation;
  vectors: boolean;
  isolationLevel: string;
}

/** Without vectors there is nothing to purge. */
const namesFor = (vectors: boolean) => NAMES.filter((name) => vectors || name !== 'purge');
const winnerNamed = (name: string) => OPERATIONS[name](WINNERS_ID, 1_000);
const idsFor = (name: string) => (OPERATIONS[name].length === 0 ? [OTHER_ID] : [WINNERS_ID, OTHER_ID]);
const without = (rows: Row[], others: Row[]) => rows.filter((row) => !others.includes(row));
const lines = (rows: Row[]) => rows.map(({ id, part, n }) => `${id} ${part} ${n}`).sort();

function goesFirst({ winner, loser, isolationLevel }: Race): boolean {
  return isolationLevel === 'WriteSerializable' && winner.kind === 'append' && loser.kind === 'row write';
}

function expectedRows(race: Race): Row[] {
  const { winner, loser } = race;
  return goesFirst(race) ? winner.apply(loser.apply(BASE_ROWS)) : loser.apply(winner.apply(BASE_ROWS));
}

function conflictOnRows(race: Race) {
  const { winner, loser } = race;
  const after = winner.apply(BASE_ROWS);
  const left = without(BASE_ROWS, after);
  if (loser.kind === 'restore' && winner.kind !== 'rewrite') {
    return left.length > 0 || winner.kind === 'restore' ? ConcurrentDeleteDeleteError : ConcurrentAppendError;
  }
  if (!loser.reads || goesFirst(race)) return undefined;
  if (without(left, loser.apply(BASE_ROWS)).length > 0) return ConcurrentDeleteDeleteError;
  if (left.some(loser.reads)) return ConcurrentDeleteReadError;
  return without(after, BASE_ROWS).some(loser.reads) ? ConcurrentAppendError : undefined;
}

/** Every operation that removes a file removes the one that holds both contested rows. */
function expectedConflict(race: Race) {
  const { winner, loser, vectors } = race;
  const removesFile = (operation: Operation) =>
    ['rewrite', 'restore'].includes(operation.kind) || without(BASE_ROWS, operation.apply(BASE_ROWS)).length > 0;
  if (vectors || !removesFile(winner) || ['append', 'restore'].includes(loser.kind)) return conflictOnRows(race);
  return removesFile(loser) ? ConcurrentDeleteDeleteError : ConcurrentDeleteReadError;
}

async function copyOf(store: FaultStore): Promise<FaultStore> {
  const copy = new MemoryStore();
  for await (const { path } of store.list('')) await copy.put(path, await store.get(path));
  return new FaultStore(copy);
}

const open = (storage: FaultStore, version?: number) => DeltaTable.open(LOCATION, { storage, version });

/** `won` holds the winner's commit, and the loser starts from the version before it. */
async function check(won: FaultStore, race: Race, onConflict: string) {
  const { winner, loser, vectors, isolationLevel } = race;
  const store = await copyOf(won);
  const dataUploads = () => store.matching({ method: 'put', path: /\.parquet$/ }).length;
  let uploadsWhenLost = -1;
  const onEvent = ({ type }) => {
    if (type === 'lost-race') uploadsWhenLost = dataUploads();
  };
  const write = loser.run(await open(store, BASE_VERSION), { onConflict, isolationLevel, onEvent });

  const Conflict = onConflict === 'fail' && expectedConflict(race);
  if (Conflict) {
    const error = await errorOf(write);
    expect(error).toBeInstanceOf(Conflict);
    expect(error.winningVersion).toBe(BASE_VERSION + 1);
    expect(store.matching({ method: 'putIfAbsent' })).toEqual([]);
    expect(await storedFiles(store)).toEqual(await storedFiles(won));
    return;
  }
  const result = await write;
  expect(lines((await (await open(store)).toArray()) as Row[])).toEqual(lines(expectedRows(race)));
  expect(uploadsWhenLost).toBeGreaterThanOrEqual(0);
  if (loser.kind === 'restore' || conflictOnRows(race)) return;
  if (loser.kind !== 'rewrite' || (vectors && !['rewrite', 'restore'].includes(winner.kind)))
    expect(result.committed).toBe(true);
  if (expectedConflict(race)) return;
  expect(dataUploads()).toBe(uploadsWhenLost);
  expect(result.rowsRedone).toBe(0);
  if (vectors && loser.kind !== 'rewrite') expect(result.filesRemoved).toBe(0);
}

describe.each(LAYOUTS)('vectors: $vectors, partitioned: $partitioned', ({ vectors, partitioned }) => {
  let base: FaultStore;
  beforeAll(async () => {
    const properties = { 'delta.enableDeletionVectors': vectors };
    const made = await newTable(SCHEMA, { rows: FIRST_ROWS, properties, partitionBy: partitioned ? ['part'] : [] });
    await made.table.append(SECOND_ROWS);
    await made.table.delete({ where: 'n < 0' });
    base = made.store;
  });

  describe.each(namesFor(vectors))('%s wins', (winnerName) => {
    const winner = winnerNamed(winnerName);
    let won: FaultStore;
    beforeAll(async () => {
      won = await copyOf(base);
      expect(await winner.run(await open(won), {})).toMatchObject({ version: BASE_VERSION + 1, committed: true });
    });

    test.each(namesFor(vectors))('%s loses', async (loserName) => {
      for (const id of idsFor(loserName)) {
        for (const isolationLevel of ISOLATION_LEVELS) {
          for (const onConflict of ['retry', 'fail']) {
            const race = { winner, loser: OPERATIONS[loserName](id, 50_000), vectors, isolationLevel };
            await check(won, race, onConflict).catch((error) => {
              error.message = `${id === WINNERS_ID ? 'same' : 'other'} row, ${isolationLevel}, ${onConflict}: ${error.message}`;
              throw error;
            });
          }
        }
      }
    });
  });
});

test('the matrix in the docs says what the races above show', () => {
  const page = readFileSync(new URL('../../../../docs/concurrency.md', import.meta.url), 'utf8');
  const table = page.slice(page.search(/^\| Loser +\| Winner /m)).split('\n\n')[0];
  const cells = (line: string) => line.split('|').map((cell) => cell.trim());
  const documented = table.split('\n').slice(2).map(cells);

  const summary = (loserKind: string, winnerKind: string, vectors: boolean, isolationLevel: string) => {
    const ofKind = (kind: string) => namesFor(vectors).filter((name) => winnerNamed(name).kind === kind);
    const conflictsOn = (id: number) =>
      ofKind(loserKind).some((name) =>
        ofKind(winnerKind)
          .map(winnerNamed)
          .some((winner) => expectedConflict({ winner, loser: OPERATIONS[name](id, 1), vectors, isolationLevel })),
      );
    if (conflictsOn(OTHER_ID)) return loserKind === 'restore' ? 'always' : 'same file';
    return conflictsOn(WINNERS_ID) ? 'same row' : 'never';
  };
  const kinds = ['append', 'row write', 'rewrite', 'restore'];
  const covered = documented.flatMap(([, loser, winners, ...verdicts]) =>
    (winners === 'any' ? kinds : winners.split(', ')).map((winner) => {
      const levels = ISOLATION_LEVELS.map((level) => summary(loser, winner, true, level));
      const withoutVectors = summary(loser, winner, false, 'WriteSerializable');
      expect(verdicts.slice(0, 3), `${loser} loses to ${winner}`).toEqual([...levels, withoutVectors]);
      return `${loser} ${winner}`;
    }),
  );
  expect(covered.sort()).toEqual(kinds.flatMap((loser) => kinds.map((winner) => `${loser} ${winner}`)).sort());
});
