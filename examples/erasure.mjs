// Removes one person's rows from the table, and then from every file in its storage.
// node examples/erasure.mjs TABLE
import { DeltaTable } from 'deltawright';

const table = await DeltaTable.create(process.argv[2], {
  schema: { id: 'long not null', email: 'string' },
  // The log holds each file's lowest and highest value of these columns, so leave personal data out.
  properties: { 'delta.dataSkippingStatsColumns': 'id' },
});
await table.append([
  { id: 1, email: 'stays@example.com' },
  { id: 2, email: 'forget-me@example.com' },
]);

// Hides the row. Its bytes are still in the data file.
await table.delete({ where: { email: 'forget-me@example.com' } });
// Writes a file without the row. Earlier versions still use the old one.
await table.purge();
// Deletes the old file once the table's retention has passed. In production, run this on a schedule.
const { filesRetained, retainedUntil } = await table.vacuum();
console.log(`Files that wait for the retention: ${filesRetained}, until ${retainedUntil?.toISOString()}`);

// Skips the wait, which is safe only while nobody else reads or writes the table.
const { filesDeleted, rowsAwaitingPurge } = await table.vacuum({ retentionHours: 0, force: true });
console.log(`Files deleted: ${filesDeleted}. Hidden rows left: ${rowsAwaitingPurge}`);
