import { createCipheriv } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as arrow from 'apache-arrow';
import { settings } from '../support/index.ts';

export const SCHEMA = {
  id: 'long',
  token: 'string',
  amount: 'long',
  status: 'string',
  score: 'double',
  at: 'timestamp',
};

const STATUSES = ['new', 'paid', 'shipped', 'returned', 'void'].map((status) => Buffer.from(status));
const TOKEN_BYTES = 32;
const HEX = Buffer.from('0123456789abcdef');
const FIRST_MICROS = 1_700_000_000_000_000n;

/** Rows whose ids are `idOf(0)` to `idOf(count - 1)`. The name also seeds the values that are not keys. */
export interface Rows {
  readonly name: string;
  readonly count: number;
  idOf(row: number): number;
}

export function sequence(count: number, first = 0): Rows {
  return { name: `sequence-${first}-${count}`, count, idOf: (row) => first + row };
}

/** Nine in ten ids are spread over a table of `tableRows`, and the tenth is new. Other `lane`s share no id. */
export function changes(count: number, tableRows: number, lane = 0, lanes = 1): Rows {
  const gap = Math.floor(tableRows / count / lanes);
  // A prime step scatters the rows, so that any slice of them spans the table.
  const idOf = (row: number) => {
    const slot = ((row * 7919) % count) * lanes + lane;
    return row % 10 === 9 ? tableRows + slot : slot * gap + Math.floor(unit(slot) * gap);
  };
  return { name: `changes-${count}-${tableRows}-${lane}-${lanes}`, count, idOf };
}

/** The path of an Arrow file that holds the rows, from which both engines read them. */
export function fileOf(rows: Rows): string {
  const path = join(settings().scratch, `${rows.name}.arrow`);
  if (!existsSync(path)) writeFileSync(path, arrow.tableToIPC(generate(rows), 'file'));
  return path;
}

function generate({ name, count: length, idOf }: Rows): arrow.Table {
  const noise = createCipheriv('aes-128-ctr', Buffer.alloc(16, [...name].reverse().join('')), Buffer.alloc(16));
  const random = new Uint32Array(new Uint8Array(noise.update(Buffer.alloc(16 * length))).buffer);
  const ids = new BigInt64Array(length);
  const amounts = new BigInt64Array(length);
  const times = new BigInt64Array(length);
  const scores = new Float64Array(length);
  const tokens = new Uint8Array(length * TOKEN_BYTES);
  const statuses = new Uint8Array(length * 8);
  const statusOffsets = new Int32Array(length + 1);
  for (let row = 0; row < length; row++) {
    const id = idOf(row);
    ids[row] = BigInt(id);
    // The token depends on the id alone, so that it can serve as a key.
    for (let at = 0; at < TOKEN_BYTES; at++)
      tokens[row * TOKEN_BYTES + at] = HEX[(mix(4 * id + (at >> 3)) >>> (4 * (at & 7))) & 15];
    amounts[row] = BigInt(random[4 * row] % 1_000_000);
    const status = STATUSES[random[4 * row + 1] % STATUSES.length];
    statuses.set(status, statusOffsets[row]);
    statusOffsets[row + 1] = statusOffsets[row] + status.length;
    scores[row] = random[4 * row + 2] / 2 ** 32;
    times[row] = FIRST_MICROS + BigInt(random[4 * row + 3]) * 1000n;
  }
  const tokenOffsets = Int32Array.from({ length: length + 1 }, (_, row) => row * TOKEN_BYTES);
  const column = (properties: any) => arrow.makeVector(arrow.makeData({ length, ...properties }));
  return new arrow.Table({
    id: column({ type: new arrow.Int64(), data: ids }),
    token: column({ type: new arrow.Utf8(), valueOffsets: tokenOffsets, data: tokens }),
    amount: column({ type: new arrow.Int64(), data: amounts }),
    status: column({
      type: new arrow.Utf8(),
      valueOffsets: statusOffsets,
      data: statuses.subarray(0, statusOffsets[length]),
    }),
    score: column({ type: new arrow.Float64(), data: scores }),
    at: column({ type: new arrow.TimestampMicrosecond('UTC'), data: times }),
  });
}

/** A one-to-one scramble of 32 bits. */
function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits ^ (bits >>> 16)) >>> 0;
}

function unit(value: number): number {
  return mix(value) / 2 ** 32;
}
