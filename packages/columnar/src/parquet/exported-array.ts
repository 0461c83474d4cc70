import { nullsFromValidity, unpackBits } from '../bitmap.ts';

/** An `ArrowArray` of Arrow's C data interface, in 32-bit WASM memory. Valid until the library is next called. */
export class ExportedArray {
  readonly length: number;
  /** Of its first row within its buffers. */
  readonly offset: number;
  readonly #memory: ArrayBuffer;
  readonly #words: Uint32Array;
  readonly #lends: boolean;

  /** If it `lends`, values are views of the library's memory. Otherwise they are copies. */
  constructor(memory: ArrayBuffer, address: number, lends: boolean) {
    this.#lends = lends;
    this.#memory = memory;
    this.#words = new Uint32Array(memory, address, 12);
    this.length = this.#words[0];
    this.offset = this.#words[4];
  }

  #pointer(table: number, index: number): number {
    return new Uint32Array(this.#memory, table, index + 1)[index];
  }

  child(index: number): ExportedArray {
    return new ExportedArray(this.#memory, this.#pointer(this.#words[11], index), this.#lends);
  }

  #view(index: number, start: number, end: number): Uint8Array {
    if (start === end) return new Uint8Array(0);
    return new Uint8Array(this.#memory, this.#pointer(this.#words[10], index) + start, end - start);
  }

  /** Part of a buffer, aligned to 8 bytes. */
  bytes(index: number, start: number, end: number): Uint8Array {
    const view = this.#view(index, start, end);
    return this.#lends && view.byteOffset % 8 === 0 ? view : view.slice();
  }

  booleans(): Uint8Array {
    return unpackBits(this.#bits(1), this.offset, this.length);
  }

  #bits(index: number): Uint8Array {
    return this.#view(index, 0, Math.ceil((this.offset + this.length) / 8));
  }

  nulls(): Uint8Array | undefined {
    const nullCount = this.#words[2];
    return nullCount === 0 ? undefined : nullsFromValidity(this.#bits(0), this.offset, this.length);
  }

  offsets(): Int32Array {
    const { buffer, byteOffset } = this.bytes(1, 4 * this.offset, 4 * (this.offset + this.length + 1));
    const offsets = new Int32Array(buffer, byteOffset, this.length + 1);
    if (offsets[0] !== 0) throw new RangeError('the decoder returned a slice');
    return offsets;
  }
}
