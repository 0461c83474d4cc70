import { DeltaError, isRecord, showValue } from '@deltawright/schema';
import { invalidArgument } from '../check-options.ts';

const MAX_RECEIPTS = 100_000;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** What `stage` returns and `publish` takes. It is plain JSON, and holds no value from a row. */
export interface Receipt {
  /** Names the staged files. */
  readonly id: string;
  readonly tableId: string;
  /** The counts are for the caller: `publish` does not read them. */
  readonly rows: number;
  readonly files: number;
  readonly bytes: number;
}

export type ReceiptName = Pick<Receipt, 'id' | 'tableId'>;

/** The distinct receipts, and of each only its name. An id becomes part of a path, so it must be a UUID. */
export function checkedReceipts(receipts: unknown): ReceiptName[] {
  if (!Array.isArray(receipts)) {
    throw invalidArgument(`publish takes an array of the receipts that stage returned, not ${showValue(receipts)}.`);
  }
  if (receipts.length > MAX_RECEIPTS) {
    const message = `publish takes at most ${MAX_RECEIPTS} receipts, not ${receipts.length}. Stage more rows in each.`;
    throw new DeltaError('DELTA_LIMIT_EXCEEDED', message);
  }
  const byId = new Map<string, ReceiptName>();
  for (const [index, receipt] of receipts.entries()) {
    const { id, tableId }: Record<string, unknown> = isRecord(receipt) ? receipt : {};
    if (typeof id !== 'string' || !UUID.test(id) || typeof tableId !== 'string') {
      const advice = typeof receipt === 'string' ? 'Parse its JSON first.' : 'Pass what stage resolved to, unchanged.';
      throw invalidArgument(`In publish, item ${index} is not a receipt: ${showValue(receipt)}. ${advice}`);
    }
    byId.set(id, { id, tableId });
  }
  return [...byId.values()];
}
