import { expect, test } from 'vitest';
import { corpus, deltaRs, sorted } from '../support/index.ts';
import { deltaRsRows, open, sum } from '../test/helpers.ts';

test("an upsert into the New York Times' 1.1 million rows of COVID-19 counts is confirmed by delta-rs", async () => {
  const place = await corpus.unpack('rs-COVID-19_NYT');
  const chosen = "(state = 'Washington' OR county = 'Unknown') AND date LIKE '%-01'";
  const old = await deltaRs.query(place, `SELECT * FROM t WHERE ${chosen}`);
  expect(old.filter(({ fips }) => fips === null).length, 'some keys hold a null').toBeGreaterThan(0);
  const revised = old.map(({ deaths, ...row }) => ({ ...row, cases: Number(row.cases) + 1 }));
  const added = old.filter(({ date }) => date === '2021-01-01').map((row) => ({ ...row, date: '2030-01-01' }));

  const result = await (await open(place)).upsert([...revised, ...added], { on: ['date', 'state', 'county', 'fips'] });
  expect(result).toMatchObject({ version: 1, rowsUpdated: old.length, rowsInserted: added.length });

  expect(await deltaRsRows(place, `SELECT * FROM t WHERE ${chosen}`)).toEqual(
    sorted([...old.map((row) => ({ ...row, cases: Number(row.cases) + 1 })), ...added]),
  );
  // A sum for each day and state, in which a lost, repeated or changed row would show.
  const others = `SELECT date, state, count(*) AS total, count(DISTINCT county) AS counties, sum(fips) AS fips,
    sum(cases) AS cases, sum(deaths) AS deaths FROM t WHERE NOT (${chosen}) GROUP BY date, state ORDER BY date, state`;
  const before = await deltaRs.query({ ...place, version: 0 }, others);
  expect(sum(before.map(({ total }) => Number(total)))).toBe(1_111_930 - old.length);
  expect(await deltaRs.query(place, others)).toEqual(before);
});
