import { isArrow } from '@deltawright/columnar';

const VALUE_BYTES = 8;
/** Past these, a row is large or circular enough to end any batch. Converting it gives the verdict. */
const MAX_MEASURED_BYTES = 2 ** 26;
const MAX_MEASURED_DEPTH = 128;

/** The items that the next commit will hold. */
export class OpenBatch {
  /** Row objects and Arrow data. */
  readonly rows: object[] = [];
  readonly offsets = new Map<string, bigint>();
  items = 0;
  rowCount = 0;
  bytes = 0;
  isCommitted = false;

  add(rows: unknown): void {
    this.items++;
    if (Array.isArray(rows)) for (const row of rows) this.#addRow(row);
    else this.#addRow(rows);
  }

  #addRow(row: unknown): void {
    this.rows.push(row as object);
    if (isArrow(row)) {
      // A table has an array of chunks, and a record batch one.
      const chunks = [(row as unknown as { data: { byteLength: number } }).data].flat();
      this.rowCount += row.numRows;
      for (const { byteLength } of chunks) this.bytes += byteLength;
    } else {
      this.rowCount++;
      this.bytes += measure(row, 0, 0);
    }
  }
}

/** Adds the value's rough size to `bytes`. */
function measure(value: unknown, bytes: number, depth: number): number {
  let total = bytes + VALUE_BYTES;
  if (typeof value === 'string') return total + value.length;
  if (typeof value !== 'object' || value === null || value instanceof Date) return total;
  if (ArrayBuffer.isView(value)) return total + value.byteLength;
  if (depth > MAX_MEASURED_DEPTH) return MAX_MEASURED_BYTES;
  const inner = Array.isArray(value) || value instanceof Map ? value : Object.values(value);
  for (const each of inner) {
    if (total >= MAX_MEASURED_BYTES) break;
    total = measure(each, total, depth + 1);
  }
  return total;
}
