import { powerOfTen } from '../decimal.ts';
import { compareText } from '../value.ts';
import { BASIC, METADATA_VERSION, PRIMITIVES, type PrimitiveName, type VariantPrimitive } from './format.ts';

const TYPE_IDS = Object.fromEntries(PRIMITIVES.map(([name], id) => [name, id])) as Record<PrimitiveName, number>;
const MAX_SHORT_STRING = 63;
const MAX_SMALL_COUNT = 255;

function widthOf(value: number): number {
  return value < 2 ** 8 ? 1 : value < 2 ** 16 ? 2 : value < 2 ** 24 ? 3 : 4;
}

/** Encodes one variant, from the inside out: an array or object is closed after its members have been written. */
export class VariantWriter {
  readonly #keys: string[];
  readonly #ids: Map<string, number>;
  #bytes = Buffer.allocUnsafe(128);
  #end = 0;

  /** `keys` keep their ids, so that values which were encoded with them can be copied. */
  constructor(keys: readonly string[] = []) {
    this.#keys = [...keys];
    this.#ids = new Map(keys.map((key, id) => [key, id]));
  }

  /** Where the next value starts. */
  get position(): number {
    return this.#end;
  }

  /** Copies an encoded value. */
  copy(value: Uint8Array): void {
    const at = this.#claim(value.length);
    this.#bytes.set(value, at);
  }

  primitive(primitive: VariantPrimitive): void {
    const { type, value } = primitive;
    if (type === 'string') this.#string(value);
    else if (type === 'integer') this.#integer(value);
    else if (type === 'decimal') this.#decimal(value, primitive.scale);
    else if (type === 'boolean') this.#open(value ? 'true' : 'false');
    else {
      const at = this.#open(type);
      if (type === 'double') this.#bytes.writeDoubleLE(value, at);
      else if (type === 'float') this.#bytes.writeFloatLE(value, at);
      else if (type === 'date') this.#bytes.writeInt32LE(value, at);
      else if (type === 'uuid') this.#bytes.set(value, at);
      else if (type === 'binary') {
        this.#bytes.writeUInt32LE(value.length, at);
        this.copy(value);
      } else if (typeof value === 'bigint') this.#bytes.writeBigInt64LE(value, at);
    }
  }

  /** Makes an array of the values written since `start`, which begin at `positions`. */
  closeArray(start: number, positions: readonly number[]): void {
    this.#close(start, positions, undefined);
  }

  /** The same for an object. Its keys must be distinct. */
  closeObject(start: number, fields: [key: string, position: number][]): void {
    fields.sort(([left], [right]) => compareText(left, right));
    const ids = fields.map(([key]) => {
      if (!this.#ids.has(key)) this.#ids.set(key, this.#keys.push(key) - 1);
      return this.#ids.get(key) as number;
    });
    const positions = fields.map(([, position]) => position);
    this.#close(start, positions, ids);
  }

  finish(): [value: Uint8Array, metadata: Uint8Array] {
    const keys = this.#keys;
    const text = Buffer.from(keys.join(''));
    const width = widthOf(Math.max(text.length, keys.length));
    const metadata = Buffer.allocUnsafe(1 + width * (keys.length + 2) + text.length);
    metadata[0] = METADATA_VERSION | ((width - 1) << 6);
    let at = metadata.writeUIntLE(keys.length, 1, width);
    let offset = 0;
    for (const key of keys) {
      at = metadata.writeUIntLE(offset, at, width);
      offset += Buffer.byteLength(key);
    }
    metadata.set(text, metadata.writeUIntLE(offset, at, width));
    return [this.#bytes.subarray(0, this.#end), metadata];
  }

  #close(start: number, positions: readonly number[], ids: readonly number[] | undefined): void {
    const size = this.#end - start;
    const count = positions.length;
    const isLarge = Number(count > MAX_SMALL_COUNT);
    const countWidth = isLarge ? 4 : 1;
    const offsetWidth = widthOf(size);
    const idWidth = ids ? widthOf(ids.reduce((most, id) => Math.max(most, id), 0)) : 0;
    const headerSize = 1 + countWidth + count * idWidth + (count + 1) * offsetWidth;
    this.#claim(headerSize);
    const bytes = this.#bytes.copyWithin(start + headerSize, start, start + size);
    const flags = (ids ? (isLarge << 4) | ((idWidth - 1) << 2) : isLarge << 2) | (offsetWidth - 1);
    bytes[start] = (flags << 2) | (ids ? BASIC.object : BASIC.array);
    let at = bytes.writeUIntLE(count, start + 1, countWidth);
    for (const id of ids ?? []) at = bytes.writeUIntLE(id, at, idWidth);
    for (const position of positions) at = bytes.writeUIntLE(position - start, at, offsetWidth);
    bytes.writeUIntLE(size, at, offsetWidth);
  }

  #string(text: string): void {
    const size = Buffer.byteLength(text);
    const isShort = size <= MAX_SHORT_STRING;
    const header = isShort ? this.#claim(1) : this.#open('string');
    if (isShort) this.#bytes[header] = (size << 2) | BASIC.shortString;
    else this.#bytes.writeUInt32LE(size, header);
    const at = this.#claim(size);
    this.#bytes.write(text, at);
  }

  /** In the narrowest width, as Spark does: all widths mean the same. */
  #integer(value: number | bigint): void {
    const near = Number(value);
    const width = near === (near << 24) >> 24 ? 1 : near === (near << 16) >> 16 ? 2 : near === (near | 0) ? 4 : 8;
    const at = this.#open(width === 1 ? 'int8' : width === 2 ? 'int16' : width === 4 ? 'int32' : 'int64');
    if (width === 8) this.#bytes.writeBigInt64LE(BigInt(value), at);
    else this.#bytes.writeIntLE(near, at, width);
  }

  #decimal(unscaled: bigint, scale: number): void {
    const fits = (digits: number) => scale <= digits && (unscaled < 0n ? -unscaled : unscaled) < powerOfTen(digits);
    let at = this.#open(fits(9) ? 'decimal4' : fits(18) ? 'decimal8' : 'decimal16');
    this.#bytes[at++] = scale;
    for (let rest = unscaled; at < this.#end; rest >>= 32n) {
      at = this.#bytes.writeUInt32LE(Number(BigInt.asUintN(32, rest)), at);
    }
  }

  /** Writes a primitive's first byte, and returns the place of the others. */
  #open(name: PrimitiveName): number {
    const id = TYPE_IDS[name];
    const at = this.#claim(1 + PRIMITIVES[id][1]);
    this.#bytes[at] = (id << 2) | BASIC.primitive;
    return at + 1;
  }

  /** Returns the place of that many more bytes. The buffer may be another one afterwards. */
  #claim(size: number): number {
    const at = this.#end;
    this.#end += size;
    if (this.#end > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * this.#end);
    return at;
  }
}
