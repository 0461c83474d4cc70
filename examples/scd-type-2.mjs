// A slowly changing dimension of type 2: a change closes the customer's current row and opens a new one.
// node examples/scd-type-2.mjs TABLE
import { DeltaTable, sql } from 'deltawright';

const table = await DeltaTable.create(process.argv[2], {
  schema: { id: 'long not null', city: 'string', valid_from: 'date not null', valid_to: 'date' },
  ifNotExists: true,
});

/** Takes one day's customers, each once. Days must come in order. Readers see both steps or neither. */
function apply(day, customers) {
  const rows = customers.map((customer) => ({ ...customer, valid_from: day }));
  const current = { on: 't.id = s.id AND t.valid_to IS NULL' };
  return table.transaction(
    async (tx) => {
      // <=> compares nulls as values.
      await tx
        .merge(rows, current)
        .whenMatchedUpdate({ where: 'NOT (t.city <=> s.city)', set: { valid_to: sql`s.valid_from` } })
        .execute();
      // Whoever has no current row now is new, or has just changed.
      await tx.merge(rows, current).whenNotMatchedInsertAll().execute();
    },
    { idempotencyKey: `customers:${day}` },
  );
}

await apply('2026-01-01', [
  { id: 1, city: 'Oslo' },
  { id: 2, city: null },
]);
await apply('2026-02-01', [
  { id: 1, city: 'Oslo' },
  { id: 2, city: 'Lima' },
  { id: 3, city: 'Pune' },
]);
await apply('2026-03-01', [{ id: 1, city: 'Rome' }]);

console.table(await table.toArray());
