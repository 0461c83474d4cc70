// The 17 MERGE cases of delta-rs's crates/benchmarks, on generated rows with the columns of TPC-DS's web_returns.
import { rowsOf, type Shape, sequence } from '../data.ts';
import type { Comparison, MergeClause, Scaled } from '../workload.ts';
import { REWRITE_GOAL } from './shapes.ts';

/** About the table's size at scale factor 1, which those cases use. */
const ROWS = 72_000;
/** By column, how many values it has. */
const REFERENCES = {
  returned_date_sk: 2_200,
  returned_time_sk: 86_400,
  refunded_customer_sk: 100_000,
  refunded_cdemo_sk: 1_920_800,
  refunded_hdemo_sk: 7_200,
  refunded_addr_sk: 50_000,
  returning_customer_sk: 100_000,
  returning_cdemo_sk: 1_920_800,
  returning_hdemo_sk: 7_200,
  returning_addr_sk: 50_000,
  web_page_sk: 60,
  reason_sk: 35,
  return_quantity: 100,
};
const SUMS =
  'return_amt return_tax return_amt_inc_tax fee return_ship_cost refunded_cash reversed_charge account_credit net_loss';

const shape: Shape = (noise) => {
  const orNull = (stream: number, value: string) => `if(${noise(100 + stream)} % 25 = 0, NULL, ${value})`;
  const references = Object.entries(REFERENCES).map(([name, count], n) => [
    `wr_${name}`,
    ['long', orNull(n, `(${noise(n)} % ${count})::BIGINT`)],
  ]);
  const sums = SUMS.split(' ').map((name, n) => [
    `wr_${name}`,
    ['decimal(7,2)', orNull(20 + n, `(${noise(20 + n)} % 500000 / 100)::DECIMAL(7, 2)`)],
  ]);
  return {
    wr_item_sk: ['long', `if(id < ${ROWS}, (${noise(40)} % 18000)::BIGINT, id)`],
    wr_order_number: ['long', 'id'],
    ...Object.fromEntries([...references, ...sums]),
  };
};

const INSERT = { action: 'insert' } as const;
const KINDS = {
  insert: ['insert only', [INSERT]],
  inserts: ['two insert clauses', [{ ...INSERT, where: 's.wr_item_sk % 2 = 0' }, INSERT]],
  delete: ['delete only', [{ action: 'delete' }]],
  upsert: ['upsert', [{ action: 'update' }, INSERT]],
  noop: ['upsert that updates nothing', [{ action: 'update', where: 's.wr_return_amt <> t.wr_return_amt' }, INSERT]],
} satisfies Record<string, [string, MergeClause[]]>;

/** The source's matched and new rows, as shares of the table's. */
const CASES: [kind: keyof typeof KINDS, matched: number, added: number][] = [
  ['insert', 0, 0.05],
  ['insert', 0, 0.5],
  ['insert', 0, 1],
  ['inserts', 0, 0.05],
  ['inserts', 0, 0.5],
  ['inserts', 0, 1],
  ['delete', 0.05, 0],
  ['upsert', 0, 0.1],
  ['upsert', 0.01, 0.1],
  ['upsert', 0.1, 0.1],
  ['upsert', 0.5, 0.001],
  ['upsert', 0.99, 0.001],
  ['upsert', 1, 0.001],
  ['upsert', 0.1, 0],
  // These two differ there in name alone: a share of files that the code does not use.
  ['upsert', 0.01, 0.001],
  ['upsert', 0.01, 0.001],
  ['noop', 1, 0.05],
];

export function webReturns(scaled: Scaled): Comparison[] {
  const table = { rows: scaled(ROWS, 3_000), shape };
  const percent = (share: number) => share.toLocaleString('en', { style: 'percent', maximumFractionDigits: 1 });
  return CASES.map(([kind, matched, added], index) => {
    const [title, clauses] = KINDS[kind];
    const all = sequence(table.rows, 0, () => ({ id: ['long', 'id'] })).sql;
    const sample = (share: number, seed: number) =>
      `FROM (${all}) WHERE hash(id * 64 + ${seed}) % 1000 < ${share * 1000}`;
    // New keys are scattered over 32 bits, and a matched row repeats the table's values.
    const newId = `${ROWS} + id * 2654435761 % 4294967296 AS id`;
    const sql = `${sample(matched, index)} UNION ALL SELECT ${newId} ${sample(added, 32 + index)}`;
    const written = added + (kind === 'upsert' ? matched : 0);
    return {
      name: `returns-${index + 1}`,
      title: `web_returns: ${title}, ${percent(matched)} matched, ${percent(added)} new`,
      table,
      work: [{ op: 'merge', rows: rowsOf(shape, { sql }), on: ['wr_item_sk', 'wr_order_number'], clauses }],
      goal: written < 0.5 ? 1 : REWRITE_GOAL,
    };
  });
}
