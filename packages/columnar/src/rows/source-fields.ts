import {
  DeltaError,
  type DeltaType,
  type Field,
  type InvalidValueError,
  showValue,
  suggestNames,
} from '@deltawright/schema';

export const MAX_BATCH_ROWS = 65_536;
export const MAX_BATCH_BYTES = 32 * 2 ** 20;
const MAX_EXTRA_FIELDS = 1_000;

export interface SourceOptions {
  /** Every batch holds these, under these names. A source's names match ignoring case. */
  readonly fields: readonly Field[];
  /** What to do with any other field. A function says, by name, which to infer a type for. */
  readonly extraFields: 'refuse' | 'infer' | ((name: string) => boolean);
  /** Fields that may be null, but not absent. */
  readonly requiredFields?: readonly string[];
  /** With 'keep' a NOT NULL field may be absent, as an update keeps the old value. */
  readonly omitted: 'keep' | 'null';
  /** Takes each bad row, which is then left out. Without it, the first one is thrown. */
  readonly onInvalidRow?: (row: unknown, error: InvalidValueError) => void | Promise<void>;
  readonly signal?: AbortSignal;
}

/** One column of the batches that a source yields. */
export interface SourceField {
  readonly name: string;
  /** For an extra field, the type inferred so far. */
  type: DeltaType;
  readonly nullable: boolean;
  readonly isExtra: boolean;
  /** Why a row may not leave the field out, if it may not. */
  readonly whyRequired?: string;
}

const KEY_REQUIRED = 'Every row must have this field, as rows are matched by it.';
const NOT_NULL_REQUIRED = 'Every row must have this field.';

/** The columns of one source: the given fields, then the extra ones as they turn up. */
export class SourceFields {
  readonly all: SourceField[] = [];
  readonly #options: SourceOptions;
  readonly #indexes = new Map<string, number>();

  constructor(options: SourceOptions) {
    this.#options = options;
    const required = new Set(options.requiredFields?.map((name) => name.toLowerCase()));
    for (const { name, type, nullable } of options.fields) {
      const byNullability = !nullable && options.omitted === 'null' ? NOT_NULL_REQUIRED : undefined;
      const whyRequired = required.has(name.toLowerCase()) ? KEY_REQUIRED : byNullability;
      this.#add({ name, type, nullable, isExtra: false, whyRequired });
    }
    for (const name of options.requiredFields ?? []) {
      if (!this.#indexes.has(name.toLowerCase())) this.#addExtra(name, KEY_REQUIRED);
    }
  }

  accepts(name: string): boolean {
    const { extraFields } = this.#options;
    if (this.#indexes.has(name.toLowerCase())) return true;
    return typeof extraFields === 'function' ? extraFields(name) : extraFields === 'infer';
  }

  /** The field's place in `all`, which gains it if it is a new extra one. -1 if it is refused. */
  indexOf(name: string): number {
    return this.#indexes.get(name.toLowerCase()) ?? (this.accepts(name) ? this.#addExtra(name) : -1);
  }

  /** Forgets the extra fields from `count` on, which came with a row that was refused. */
  truncate(count: number): void {
    for (const { name } of this.all.splice(count)) this.#indexes.delete(name.toLowerCase());
  }

  whyRefused(name: string): string {
    const names = this.#options.fields.map((each) => each.name);
    return `The table has no column ${showValue(name)}. ${suggestNames(name, names)}`;
  }

  #addExtra(name: string, whyRequired?: string): number {
    if (this.all.length - this.#options.fields.length >= MAX_EXTRA_FIELDS) {
      throw new DeltaError(
        'DELTA_LIMIT_EXCEEDED',
        `The source has more than ${MAX_EXTRA_FIELDS} fields that are not columns. Put such data in a map column.`,
      );
    }
    return this.#add({ name, type: { kind: 'void' }, nullable: true, isExtra: true, whyRequired });
  }

  #add(field: SourceField): number {
    this.#indexes.set(field.name.toLowerCase(), this.all.length);
    return this.all.push(field) - 1;
  }
}
