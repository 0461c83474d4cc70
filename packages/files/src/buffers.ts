import { type Batch, type Column, type FixedValues, NULL, OMITTED } from '@deltawright/columnar';

/** Copies a typed array into memory of its own. */
type Copier = <Values extends FixedValues | Uint32Array>(values: Values) => Values;

function copyInto<Values extends FixedValues | Uint32Array>(buffer: ArrayBufferLike, values: Values): Values {
  new Uint8Array(buffer).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  const View = values instanceof Uint8Array ? Uint8Array : values.constructor;
  return new (View as new (buffer: ArrayBufferLike) => Values)(buffer);
}

/** Unlike `slice`, copies a Buffer too. The memory is not zeroed first, and is never Node's shared pool. */
export const privateCopy: Copier = (values) => copyInto(Buffer.allocUnsafeSlow(values.byteLength).buffer, values);

export const sharedCopy: Copier = (values) => copyInto(new SharedArrayBuffer(values.byteLength), values);

/** A copy that shares no memory with the column. Omitted rows become plain nulls, as they do in a file. */
export function copyColumn(column: Column, copy: Copier = privateCopy): Column {
  const nulls = column.nulls && copy(column.nulls);
  if (nulls?.includes(OMITTED)) for (let row = 0; row < nulls.length; row++) nulls[row] &&= NULL;
  switch (column.layout) {
    case 'fixed':
      return { ...column, nulls, values: copy(column.values) };
    case 'bytes': {
      const bytes = copy(column.bytes.subarray(0, column.offsets[column.length]));
      return { ...column, nulls, offsets: copy(column.offsets), bytes };
    }
    case 'list':
      return { ...column, nulls, offsets: copy(column.offsets), items: copyColumn(column.items, copy) };
    case 'struct':
      return { ...column, nulls, children: column.children.map((child) => copyColumn(child, copy)) };
  }
}

export function copyBatch({ length, columns }: Batch): Batch {
  return { length, columns: new Map(Array.from(columns, ([name, column]) => [name, copyColumn(column)])) };
}

/** What a typed array costs beyond its contents. It dominates when there are many tiny ones. */
const VIEW_OVERHEAD_BYTES = 200;

/** The memory that the views keep alive, which is more than they show if they are parts of larger buffers. */
export function retainedBytes(views: readonly ArrayBufferView[]): number {
  let total = views.length * VIEW_OVERHEAD_BYTES;
  for (const buffer of new Set(views.map((view) => view.buffer))) total += buffer.byteLength;
  return total;
}

/**
 * The transfer list for plain data whose typed arrays are all ours to give away. Buffers no larger than Node's shared
 * pool are left to be copied, as they may be that pool.
 */
export function transferListOf(data: unknown): ArrayBuffer[] {
  const buffers = new Set<ArrayBuffer>();
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    if (!ArrayBuffer.isView(value))
      for (const part of value instanceof Map ? value.values() : Object.values(value)) visit(part);
    else if (value.buffer instanceof ArrayBuffer && value.buffer.byteLength > Buffer.poolSize)
      buffers.add(value.buffer);
  };
  visit(data);
  return [...buffers];
}
