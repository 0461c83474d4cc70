import { formatType, type InvalidValue, InvalidValueError, isRecord, recordEntries } from '@deltawright/schema';
import { type Batch, type Column, NULL, OMITTED } from '../column.ts';
import { builderFor, type ColumnBuilder, inferringBuilder, trimmed } from './builders.ts';
import { MAX_BATCH_BYTES, MAX_BATCH_ROWS, type SourceField, type SourceFields } from './source-fields.ts';

/** The most that a row takes in a column, besides what builders report. */
const CELL_BYTES = 17;

interface Slot {
  readonly field: SourceField;
  readonly builder: ColumnBuilder;
  /** OMITTED until the row gives the field. */
  nulls: Uint8Array;
  valueCount: number;
}

/** Turns row objects into one batch, reading each row whole before the next. */
export class RowBatcher {
  length = 0;
  readonly #fields: SourceFields;
  readonly #slots: Slot[] = [];
  readonly #required: Slot[];
  /** The last row's keys and their slots, in its order: most rows have the shape of the one before. */
  readonly #keys: string[] = [];
  readonly #keySlots: Slot[] = [];
  #capacity: number;
  #maxRows = MAX_BATCH_ROWS;
  #byteCount = 0;

  constructor(fields: SourceFields, expectedRows: number) {
    this.#fields = fields;
    this.#fitRows();
    this.#capacity = Math.max(1, Math.min(expectedRows, this.#maxRows));
    for (const field of fields.all) this.#addSlot(field);
    this.#required = this.#slots.filter((slot) => slot.field.whyRequired);
  }

  get isFull(): boolean {
    return this.length >= this.#maxRows || this.#byteCount >= MAX_BATCH_BYTES;
  }

  /** Adds the row, or else leaves no trace of it and returns its fault. */
  add(row: unknown): InvalidValue | undefined {
    if (this.length === this.#capacity) this.#grow();
    const slotCount = this.#slots.length;
    try {
      this.#byteCount += this.#write(isPlain(row) ? row : this.#asPlain(row));
    } catch (error) {
      if (!(error instanceof InvalidValueError)) throw error;
      this.#undo(slotCount);
      return error;
    }
    this.length++;
    return undefined;
  }

  #write(record: Record<string, unknown>): number {
    const row = this.length;
    const keys = this.#keys;
    let byteCount = 0;
    let position = 0;
    for (const key in record) {
      const input = record[key];
      const at = position++;
      if (input === undefined) continue;
      const slot = keys[at] === key ? this.#keySlots[at] : this.#findSlot(key, at, input);
      const { nulls } = slot;
      if (nulls[row] !== OMITTED) throw fault(slot.field, input, 'The row spells this field in two ways.');
      if (input !== null) {
        byteCount += slot.builder.write(row, input);
        nulls[row] = 0;
        slot.valueCount++;
      } else if (slot.field.nullable) nulls[row] = NULL;
      else throw fault(slot.field, input);
    }
    const required = this.#required;
    for (let at = 0; at < required.length; at++) {
      const { field, nulls } = required[at];
      if (nulls[row] === OMITTED) throw fault(field, undefined, field.whyRequired);
    }
    return byteCount;
  }

  #asPlain(row: unknown): Record<string, unknown> {
    const entries = isRecord(row) ? recordEntries(row, (name) => this.#fields.accepts(name)) : undefined;
    if (entries) return Object.fromEntries(entries);
    throw new InvalidValueError({ column: '*', expected: 'a row object', value: row, reason: adviceFor(row) });
  }

  #findSlot(key: string, position: number, value: unknown): Slot {
    const index = this.#fields.indexOf(key);
    if (index < 0) {
      throw new InvalidValueError({ column: key, expected: 'no value', value, reason: this.#fields.whyRefused(key) });
    }
    if (index === this.#slots.length) this.#addSlot(this.#fields.all[index]);
    this.#keys[position] = key;
    this.#keySlots[position] = this.#slots[index];
    return this.#slots[index];
  }

  #addSlot(field: SourceField): void {
    const builder = (field.isExtra ? inferringBuilder : builderFor)(field.type, field.name);
    builder.reserve(this.#capacity);
    this.#slots.push({ field, builder, nulls: new Uint8Array(this.#capacity).fill(OMITTED), valueCount: 0 });
    this.#fitRows();
  }

  #fitRows(): void {
    this.#maxRows = Math.min(MAX_BATCH_ROWS, Math.ceil(MAX_BATCH_BYTES / (CELL_BYTES * this.#fields.all.length)));
  }

  #grow(): void {
    this.#capacity = Math.min(this.#capacity * 8, this.#maxRows);
    for (const slot of this.#slots) {
      const nulls = new Uint8Array(this.#capacity).fill(OMITTED);
      nulls.set(slot.nulls);
      slot.nulls = nulls;
      slot.builder.reserve(this.#capacity);
    }
  }

  #undo(slotCount: number): void {
    const row = this.length;
    if (slotCount < this.#slots.length) {
      this.#fields.truncate(slotCount);
      this.#slots.length = slotCount;
      this.#keys.length = 0;
    }
    for (const slot of this.#slots) {
      if (slot.nulls[row] === 0) {
        slot.builder.undo(row);
        slot.valueCount--;
      }
      slot.nulls[row] = OMITTED;
    }
  }

  /** The batcher is spent. */
  finish(): Batch {
    const { length } = this;
    const columns = new Map<string, Column>();
    for (const { field, builder, nulls, valueCount } of this.#slots) {
      field.type = builder.type;
      columns.set(field.name, builder.finish(length, valueCount === length ? undefined : trimmed(nulls, length)));
    }
    return { length, columns };
  }
}

function isPlain(row: unknown): row is Record<string, unknown> {
  if (typeof row !== 'object' || row === null) return false;
  const prototype = Object.getPrototypeOf(row);
  return prototype === Object.prototype || prototype === null;
}

function fault({ name, type, nullable }: SourceField, value: unknown, reason?: string): InvalidValueError {
  const expected = type.kind === 'void' ? 'a value' : formatType(type);
  return new InvalidValueError({ column: name, expected: nullable ? expected : `${expected} not null`, value, reason });
}

function adviceFor(row: unknown): string {
  if (typeof row === 'string' || ArrayBuffer.isView(row)) return 'Parse text or bytes into objects first.';
  if (Array.isArray(row)) return 'Give each row as an object of fields, and flatten pages of rows.';
  if (row instanceof Promise) return 'Await it first.';
  if (isRecord(row)) return 'It has no field, and no getter named as a column. Copy its data to a plain object.';
  return 'Pass plain objects, or Arrow tables or batches.';
}
