import { isUtf8 } from 'node:buffer';
import { MAX_DECIMAL_PRECISION } from '../types.ts';
import { BASIC, bufferOf, METADATA_VERSION, PRIMITIVES, type VariantPrimitive } from './format.ts';

/** An array, or an object if it has keys. */
interface Container {
  readonly keys?: readonly string[];
  /** Where each member starts. */
  readonly positions: readonly number[];
  readonly end: number;
}

function need(bytes: Uint8Array, end: number): void {
  if (end > bytes.length) throw new RangeError('a variant is cut short');
}

function unsignedAt(bytes: Buffer, at: number, width: number): number {
  need(bytes, at + width);
  return bytes.readUIntLE(at, width);
}

function textAt(bytes: Buffer, start: number, end: number): string {
  need(bytes, end);
  const text = bytes.toString('utf8', start, end);
  if (end < start || (text.includes('\ufffd') && !isUtf8(bytes.subarray(start, end)))) {
    throw new RangeError('a variant holds text that is not UTF-8');
  }
  return text;
}

/** Neighbouring rows mostly have the same keys. */
let lastRead: { metadata: Buffer; keys: readonly string[] } | undefined;
const MAX_REMEMBERED_BYTES = 64 * 1024;

/** The keys in a variant's metadata, by id. Throws RangeError if it is damaged. */
export function variantKeys(metadata: Uint8Array): readonly string[] {
  if (lastRead?.metadata.equals(metadata)) return lastRead.keys;
  const bytes = bufferOf(metadata);
  const version = unsignedAt(bytes, 0, 1) & 15;
  if (version !== METADATA_VERSION) throw new RangeError(`a variant is of the unknown version ${version}`);
  const width = (bytes[0] >> 6) + 1;
  const count = unsignedAt(bytes, 1, width);
  const base = 1 + width * (count + 2);
  const offset = (id: number) => base + unsignedAt(bytes, 1 + width * (id + 1), width);
  const keys: string[] = [];
  for (let id = 0, start = offset(0); id < count; id++) {
    const end = offset(id + 1);
    keys.push(textAt(bytes, start, end));
    start = end;
  }
  if (bytes.length <= MAX_REMEMBERED_BYTES) lastRead = { metadata: Buffer.from(bytes), keys };
  return keys;
}

/** Reads the parts of one encoded value by their positions; the whole is at 0. Throws RangeError if it is damaged. */
export class VariantReader {
  readonly #bytes: Buffer;
  readonly #keys: readonly string[];

  constructor(value: Uint8Array, keys: readonly string[]) {
    this.#bytes = bufferOf(value);
    this.#keys = keys;
  }

  /** Undefined for a primitive. */
  containerAt(position: number): Container | undefined {
    const bytes = this.#bytes;
    const header = unsignedAt(bytes, position, 1);
    const isObject = (header & 3) === BASIC.object;
    if (!isObject && (header & 3) !== BASIC.array) return undefined;
    const offsetWidth = ((header >> 2) & 3) + 1;
    const idWidth = isObject ? ((header >> 4) & 3) + 1 : 0;
    const countWidth = header & (isObject ? 64 : 16) ? 4 : 1;
    const count = unsignedAt(bytes, position + 1, countWidth);
    const ids = position + 1 + countWidth;
    const offsets = ids + count * idWidth;
    const base = offsets + (count + 1) * offsetWidth;
    const end = base + unsignedAt(bytes, base - offsetWidth, offsetWidth);
    need(bytes, end);
    const positions: number[] = [];
    const keys: string[] | undefined = isObject ? [] : undefined;
    for (let index = 0; index < count; index++) {
      positions.push(base + bytes.readUIntLE(offsets + index * offsetWidth, offsetWidth));
      keys?.push(this.#key(bytes.readUIntLE(ids + index * idWidth, idWidth)));
    }
    return { keys, positions, end };
  }

  #key(id: number): string {
    if (id >= this.#keys.length) throw new RangeError('a variant uses a key that its metadata lacks');
    return this.#keys[id];
  }

  bytesAt(position: number): Uint8Array {
    return this.#bytes.subarray(position, this.containerAt(position)?.end ?? this.#primitiveEnd(position));
  }

  #primitiveEnd(position: number): number {
    const bytes = this.#bytes;
    const id = bytes[position] >> 2;
    let size = id;
    if ((bytes[position] & 3) === BASIC.primitive) {
      if (id >= PRIMITIVES.length) throw new RangeError(`a variant holds a value of the unknown type ${id}`);
      const [name, fixedSize] = PRIMITIVES[id];
      size = fixedSize + (name === 'string' || name === 'binary' ? unsignedAt(bytes, position + 1, 4) : 0);
    }
    need(bytes, position + 1 + size);
    return position + 1 + size;
  }

  primitiveAt(position: number): VariantPrimitive {
    const bytes = this.#bytes;
    const at = position + 1;
    const end = this.#primitiveEnd(position);
    if ((bytes[position] & 3) === BASIC.shortString) return { type: 'string', value: textAt(bytes, at, end) };
    const [type, size] = PRIMITIVES[bytes[position] >> 2];
    switch (type) {
      case 'null':
        return { type };
      case 'true':
      case 'false':
        return { type: 'boolean', value: type === 'true' };
      case 'int8':
      case 'int16':
      case 'int32':
        return { type: 'integer', value: bytes.readIntLE(at, size) };
      case 'int64':
        return { type: 'integer', value: bytes.readBigInt64LE(at) };
      case 'float':
        return { type, value: bytes.readFloatLE(at) };
      case 'double':
        return { type, value: bytes.readDoubleLE(at) };
      case 'date':
        return { type, value: bytes.readInt32LE(at) };
      case 'decimal4':
      case 'decimal8':
      case 'decimal16': {
        if (bytes[at] > MAX_DECIMAL_PRECISION) throw new RangeError('a variant holds a decimal of too many digits');
        let value = BigInt(bytes.readInt32LE(end - 4));
        for (let word = end - 8; word > at; word -= 4) value = (value << 32n) | BigInt(bytes.readUInt32LE(word));
        return { type: 'decimal', value, scale: bytes[at] };
      }
      case 'string':
        return { type, value: textAt(bytes, at + size, end) };
      case 'binary':
      case 'uuid':
        return { type, value: new Uint8Array(bytes.subarray(type === 'uuid' ? at : at + size, end)) };
      default:
        return { type, value: bytes.readBigInt64LE(at) };
    }
  }
}
