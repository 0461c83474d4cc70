import { DeltaError, formatType, type InvalidValue } from '@deltawright/schema';
import { type Batch, type Column, OMITTED } from '../column.ts';
import { nullColumn } from '../conform.ts';
import type { Faults } from '../faults.ts';
import type { SourceField, SourceFields } from '../rows/source-fields.ts';
import { rowsWhere, takeBatch } from '../select.ts';
import { ArrowConverter, typeOfArrow } from './convert.ts';
import type { ArrowData, ArrowRecordBatch } from './shapes.ts';

/** Reads a source's Arrow batches. A fault of a whole column throws `DELTA_SCHEMA_MISMATCH`. */
export class ArrowReader {
  readonly #fields: SourceFields;
  readonly #converter = new ArrowConverter();

  constructor(fields: SourceFields) {
    this.#fields = fields;
  }

  /** The rows that fit, and the faults of the others, in order, by their distance from `start`. */
  read(from: ArrowRecordBatch, start: number, length: number): { batch: Batch; faults: [number, InvalidValue][] } {
    const given = this.#match(from);
    const faults: Faults = new Map();
    const columns = new Map<string, Column>();
    for (const field of this.#fields.all) {
      const data = given.get(field);
      if (!data) {
        columns.set(field.name, omittedColumn(field, length));
        continue;
      }
      if (field.isExtra && field.type.kind === 'void') field.type = typeOfArrow(data, field.name);
      const { name, type, nullable } = field;
      const converted = this.#converter.convert(data, { start, length, type, nullable, path: name });
      for (const [row, fault] of converted.faults) if (!faults.has(row)) faults.set(row, fault);
      columns.set(name, converted.column);
    }
    const batch = { length, columns };
    if (faults.size === 0) return { batch, faults: [] };
    const kept = rowsWhere(length, (row) => !faults.has(row));
    return { batch: takeBatch(batch, kept), faults: [...faults].sort(([left], [right]) => left - right) };
  }

  #match({ schema, data }: ArrowRecordBatch): Map<SourceField, ArrowData> {
    const given = new Map<SourceField, ArrowData>();
    schema.fields.forEach(({ name }, at) => {
      const index = this.#fields.indexOf(name);
      if (index < 0) throw mismatch(`has an unknown column. ${this.#fields.whyRefused(name)}`);
      const field = this.#fields.all[index];
      if (given.has(field)) throw mismatch(`has the column ${field.name} twice. Drop one.`);
      given.set(field, data.children[at]);
    });
    return given;
  }
}

function omittedColumn({ name, type, whyRequired }: SourceField, length: number): Column {
  if (whyRequired) throw mismatch(`lacks the column ${name} (${formatType(type)}). ${whyRequired}`);
  return { ...nullColumn(type, length), nulls: new Uint8Array(length).fill(OMITTED) };
}

function mismatch(problem: string): DeltaError {
  return new DeltaError('DELTA_SCHEMA_MISMATCH', `The Arrow data ${problem}`);
}
