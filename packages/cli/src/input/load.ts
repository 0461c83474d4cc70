import {
  DeltaError,
  type DeltaType,
  type Field,
  field,
  type InvalidValue,
  quoteName,
  showValue,
  suggestNames,
} from '@deltawright/schema';
import type { InputFile } from './files.ts';
import { fieldFor } from './names.ts';
import type { InputFlags } from './options.ts';
import { type Place, Places, showPlace } from './places.ts';
import type { RejectsFile } from './rejects.ts';

export interface Settings extends InputFlags {
  /** Told of each choice that a user may want to know of, such as a skipped title line. */
  readonly onNotice?: (message: string) => void;
}

/** What each file format provides. */
export interface FormatReader {
  /** The columns of the file's start, under names that a table can have. One with no value is `void`. */
  infer(file: InputFile, settings: Settings): Promise<Field[]>;
  /** Groups of row objects or Arrow batches that the table takes. Each row's place is added to `load.places` before it is yielded. */
  read(file: InputFile, load: Load): AsyncIterable<readonly object[]>;
}

interface LoadParts {
  readonly settings: Settings;
  readonly fields: readonly Field[];
  readonly inferred: ReadonlySet<Field>;
  readonly takesExtraFields: boolean;
  readonly rejects: Pick<RejectsFile, 'write'> | undefined;
  /** Absent for a trial, which only peeks at the files. */
  readonly onBytes?: (count: number) => void;
}

/** What the readers of one load's files share: the table's columns, and what becomes of bad rows. */
export class Load {
  readonly settings: Settings;
  readonly fields: readonly Field[];
  readonly places = new Places();
  rowsRead = 0;
  rowsRejected = 0;
  readonly #parts: LoadParts;
  readonly #extraFields = new Map<string, Field>();

  constructor(parts: LoadParts) {
    this.#parts = parts;
    this.settings = parts.settings;
    this.fields = parts.fields;
  }

  bytesOf(file: InputFile): AsyncIterable<Buffer> {
    const { onBytes } = this.#parts;
    return onBytes ? file.read(onBytes) : file.peek();
  }

  /** For a reader that does not take `bytesOf`. */
  advance(byteCount: number): void {
    this.#parts.onBytes?.(byteCount);
  }

  /** The column for a name in a file, or what to do without one. */
  columnFor(name: string): Field | 'extra' | 'ignored' | 'unknown' {
    const otherwise = this.#parts.takesExtraFields ? 'extra' : 'unknown';
    return fieldFor(this.fields, name) ?? (this.settings.ignoreExtraColumns ? 'ignored' : otherwise);
  }

  /** A field that is not a column has the type that its first file gave it. */
  extraField(name: string, type: DeltaType): Field {
    const extra = this.#extraFields.get(name.toLowerCase()) ?? field(name, type);
    this.#extraFields.set(name.toLowerCase(), extra);
    return extra;
  }

  /** Whether the type is our guess and not the user's word, so that it is no licence to read 007 as 7. */
  isInferred(column: Field): boolean {
    return this.#parts.inferred.has(column) || !this.fields.includes(column);
  }

  whyUnknown(name: string): string {
    const names = this.fields.map((each) => each.name);
    const advice = 'To leave it out, pass --ignore-extra-columns.';
    return `the table has no column ${showValue(name)}. ${suggestNames(name, names)} ${advice}`;
  }

  /** Leaving out every column would load rows of nulls. */
  checkAnyKnown(place: string, names: readonly string[]): void {
    if (!this.settings.ignoreExtraColumns || names.some((name) => fieldFor(this.fields, name))) return;
    const known = suggestNames(
      names[0] ?? '',
      this.fields.map((each) => each.name),
    );
    throw new DeltaError('DELTA_SCHEMA_MISMATCH', `${place}: none of the names is a column of the table. ${known}`);
  }

  /** Records a bad row, which the caller then leaves out. Throws if there is no rejects file. */
  reject(place: Place, fault: InvalidValue | string, data: unknown): void {
    const { rejects } = this.#parts;
    if (!rejects) throw this.refusal(place, fault);
    rejects.write(place, this.#explain(fault), data);
    this.rowsRejected++;
  }

  refusal(place: Place, fault: InvalidValue | string): DeltaError {
    const advice = 'To load the other rows, pass --rejects FILE.';
    return new DeltaError('DELTA_INVALID_VALUE', `${showPlace(place)}: ${this.#explain(fault)} ${advice}`);
  }

  #explain(fault: InvalidValue | string): string {
    if (typeof fault === 'string') return fault;
    const { column, expected, value, reason } = fault;
    const sentences = [`${column === '*' ? '' : `column ${column} `}expects ${expected}, got ${showValue(value)}.`];
    // The library's advice on which JavaScript value to pass is of no use for a file.
    if (reason && !reason.startsWith('Pass ')) sentences.push(reason);
    const known = this.fields.find(({ name }) => name === column);
    if (known && this.#parts.inferred.has(known)) {
      sentences.push(
        'The type was inferred from the first rows. ' +
          `For another, create the table anew with a flag such as --type ${quoteName(column)}=string.`,
      );
    }
    return sentences.join(' ');
  }
}
