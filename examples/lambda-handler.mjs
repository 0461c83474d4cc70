// An AWS Lambda handler that stores each SQS message once, however often the queue delivers it.
// Bundle it with: esbuild lambda-handler.mjs --bundle --platform=node --outfile=handler.cjs
import { DeltaTable } from 'deltawright';

// Warm invocations share the handle, and so read only the commits that are new.
let table;

export async function handler({ Records }) {
  table ??= await DeltaTable.create(process.env.TABLE_URL, {
    schema: { order: 'long not null', total: 'decimal(12,2)', at: 'timestamp' },
    // SQS keeps a message for 14 days at most, so older keys can go.
    properties: { 'delta.setTransactionRetentionDuration': 'interval 15 days' },
    ifNotExists: true,
  });

  // Appends that are made together share one commit, and a bad message fails alone.
  const store = async ({ messageId, body }) => table.append([JSON.parse(body)], { idempotencyKey: messageId });
  const outcomes = await Promise.allSettled(Records.map(store));

  // With ReportBatchItemFailures on, SQS delivers only these again.
  const batchItemFailures = [];
  for (const [index, { status, reason }] of outcomes.entries()) {
    if (status === 'fulfilled') continue;
    console.error(`${Records[index].messageId}: ${reason.message}`);
    batchItemFailures.push({ itemIdentifier: Records[index].messageId });
  }
  return { batchItemFailures };
}
