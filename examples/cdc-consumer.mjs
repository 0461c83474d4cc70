// Mirrors a database table from change events that arrive late, or twice. Run it again, and it commits nothing.
// node examples/cdc-consumer.mjs TABLE
import { pipeline } from 'node:stream/promises';
import { DeltaTable } from 'deltawright';

// Stands in for a Kafka topic. `lsn` is the order in the database, and `offset` the order in a partition.
const messages = [
  { partition: 0, offset: '0', lsn: 10, op: 'insert', id: 1, email: 'one@example.com' },
  { partition: 1, offset: '0', lsn: 11, op: 'insert', id: 2, email: 'two@example.com' },
  { partition: 0, offset: '1', lsn: 14, op: 'update', id: 1, email: 'newest@example.com' },
  { partition: 1, offset: '1', lsn: 15, op: 'delete', id: 2 },
  { partition: 0, offset: '0', lsn: 10, op: 'insert', id: 1, email: 'one@example.com' }, // delivered again
  { partition: 0, offset: '2', lsn: 12, op: 'update', id: 1, email: 'late@example.com' }, // late
  { partition: 1, offset: '2', lsn: 13, op: 'update', id: 2, email: 'late@example.com' }, // late, after the delete
  { partition: 1, offset: '3', lsn: 16, op: 'insert', id: 3, email: 'three@example.com' },
  { partition: 1, offset: '4', lsn: 16, op: 'insert', id: 3, email: 'three@example.com' }, // produced twice
];

const table = await DeltaTable.create(process.argv[2], {
  schema: { id: 'long not null', email: 'string', lsn: 'long not null', deleted: 'boolean not null' },
  ifNotExists: true,
});

const writer = table.writer({
  on: ['id'],
  latestBy: ['lsn'],
  appId: ({ partition }) => `customers-${partition}`,
  offset: ({ offset }) => offset,
  // A delete leaves a marked row. Without its lsn in the table, a late update would bring the row back.
  toRows: ({ id, email = null, lsn, op }) => ({ id, email, lsn, deleted: op === 'delete' }),
  maxRows: 4,
  // The place to acknowledge messages.
  onCommit: ({ version, offsets }) => console.log(`Version ${version} holds`, offsets),
});
await pipeline(messages, writer);

console.log(`Replays dropped: ${writer.itemsDropped}`);
console.table(await table.toArray({ where: 'NOT deleted' }));
