// Rows are described in DuckDB's SQL, as functions of an `id`, so that every run and every engine gets the same ones.

/** Gives SQL for a random 64-bit number. It depends on the row's id, the stream, and the seed of the rows. */
type Noise = (stream: number) => string;

/** By column: its Delta type, and the SQL of its value. */
export type Shape = (noise: Noise) => Record<string, readonly [type: string, value: string]>;

export interface Rows {
  readonly sql: string;
}

const STATUSES = "['new', 'paid', 'shipped', 'returned', 'void']";

/** The token depends on the id alone, so that it can serve as a key. */
export const orders: Shape = (noise) => ({
  id: ['long', 'id'],
  token: ['string', 'md5(id::VARCHAR)'],
  amount: ['long', `(${noise(0)} % 1000000)::BIGINT`],
  status: ['string', `${STATUSES}[1 + (${noise(1)} % 5)::INT]`],
  score: ['double', `${noise(2)} / 2 ** 64`],
  at: ['timestamp', `make_timestamptz(1700000000000000 + (${noise(3)} % 4000000000)::BIGINT * 1000)`],
});

export function ordersWith(more: Shape): Shape {
  return (noise) => ({ ...orders(noise), ...more(noise) });
}

export function schemaOf(shape: Shape): Record<string, string> {
  return Object.fromEntries(Object.entries(shape(() => '')).map(([name, [type]]) => [name, type]));
}

/** One row for each id of the query. Another seed gives the same keys other values. */
export function rowsOf(shape: Shape, ids: Rows, seed = 0): Rows {
  const columns = Object.entries(shape((stream) => `hash(id * 1024 + ${seed * 512 + stream})`));
  const list = columns.map(([name, [, value]]) => `${value} AS "${name}"`);
  return { sql: `SELECT ${list.join(', ')} FROM (${ids.sql})` };
}

export function sequence(count: number, first = 0, shape = orders): Rows {
  return rowsOf(shape, { sql: `FROM range(${first}, ${first + count}) ids(id)` });
}

/** Nine in ten ids are spread over a table of `tableRows`, and the tenth is new. Other `lane`s share no id. */
export function changes(count: number, tableRows: number, { shape = orders, lane = 0, lanes = 1 } = {}): Rows {
  const gap = Math.floor(tableRows / count / lanes);
  if (gap < 1) throw new Error(`${lanes} times ${count} keys do not fit in ${tableRows} rows. Use a larger --scale.`);
  // A prime step scatters the rows, so that any slice of them spans the table.
  const slots = `SELECT n, n * 15485863 % ${count} * ${lanes} + ${lane} AS slot FROM range(${count}) numbers(n)`;
  const id = `if(n % 10 = 9, ${tableRows} + slot, slot * ${gap} + (hash(slot) % ${gap})::BIGINT)`;
  return rowsOf(shape, { sql: `SELECT ${id} AS id FROM (${slots})` }, 1);
}

/** What a table of `rows` holds after each of `sources` is upserted on `id`. */
export function afterUpserts(rows: Rows, sources: readonly Rows[]): string {
  const changed = sources.map(({ sql }) => `(${sql})`).join(' UNION ALL ');
  return `WITH s AS (${changed}) FROM (${rows.sql}) t ANTI JOIN s USING (id) UNION ALL FROM s`;
}
