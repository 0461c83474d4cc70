import type { Snapshot } from '@deltawright/core';
import { blindAppend, type PendingChange, type WriteContext } from '@deltawright/rebase';
import { showValue } from '@deltawright/schema';
import type { ObjectStore } from '@deltawright/storage';
import pMap from 'p-map';
import { invalidArgument } from '../check-options.ts';
import type { WriteRequest } from '../request.ts';
import type { ReceiptName } from './receipt.ts';
import { StagedRows } from './staged-rows.ts';

/** A published receipt is a txn action under this prefix. It is part of the table format. */
const RECEIPT_PREFIX = 'deltawright.receipt:';
const PARALLEL_RECEIPTS = 16;

export function publishRequest(store: ObjectStore, receipts: readonly ReceiptName[], nowMs: number): WriteRequest {
  return {
    load: async (context) => ({
      async prepare(snapshot) {
        checkOwnReceipts(receipts, snapshot);
        const ids = receipts.map(({ id }) => id).filter((id) => !isPublished(context, snapshot, id));
        const load = async (id: string) => [id, await StagedRows.load(context, store, id, nowMs)] as const;
        return publication(context, store, new Map(await pMap(ids, load, { concurrency: PARALLEL_RECEIPTS })));
      },
      describe: ({ rowsInserted }) => ({
        operation: 'WRITE',
        parameters: { mode: 'Append' },
        metrics: { numOutputRows: rowsInserted },
      }),
    }),
  };
}

/** An append whose receipts are judged again at each attempt, as a winner may have published any of them. */
function publication(context: WriteContext, store: ObjectStore, staged: Map<string, StagedRows>): PendingChange {
  let startedMs = context.now();
  return {
    isBlindAppend: true,
    get startedMs() {
      return startedMs;
    },
    async stage(snapshot) {
      const parts = [];
      for (const [id, rows] of staged) {
        if (isPublished(context, snapshot, id)) staged.delete(id);
        else parts.push(await rows.filesFor(snapshot));
      }
      const lastUpdated = context.now();
      startedMs = parts.reduce((earliest, part) => Math.min(earliest, part.startedMs), lastUpdated);
      const append = await blindAppend({ files: parts.flatMap(({ files }) => files), startedMs }).stage(snapshot);
      const records = Array.from(staged.keys(), (id) => ({
        txn: { appId: RECEIPT_PREFIX + id, version: 0n, lastUpdated },
      }));
      return { ...append, actions: [...records, ...append.actions] };
    },
    async rebase({ commits }) {
      // A forced vacuum may have taken the files since they were seen.
      if (commits.some(({ info }) => info?.operation?.startsWith('VACUUM'))) {
        await pMap(staged.values(), (rows) => rows.checkStored(store), { concurrency: PARALLEL_RECEIPTS });
      }
      return { rowsRelocated: 0, rowsRedone: 0 };
    },
  };
}

function isPublished(context: WriteContext, snapshot: Snapshot, id: string): boolean {
  return snapshot.txnVersion(RECEIPT_PREFIX + id, context.now()) !== undefined;
}

function checkOwnReceipts(receipts: readonly ReceiptName[], { metadata }: Snapshot): void {
  const foreign = receipts.find(({ tableId }) => tableId !== metadata.id);
  if (!foreign) return;
  throw invalidArgument(
    `The receipt ${foreign.id} is for the table with the id ${showValue(foreign.tableId)}, and this one has ` +
      `${showValue(metadata.id)}. Publish it to the table that staged it, or stage its rows again here.`,
  );
}
