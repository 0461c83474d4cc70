import type { RowSource } from '@deltawright/columnar';
import {
  DeltaError,
  type Field,
  formatType,
  hasCode,
  type InvalidValueError,
  parseDescribedSchema,
  type SchemaSpec,
  showValue,
  suggestNames,
} from '@deltawright/schema';
import { csvReader } from './csv/index.ts';
import { findFiles, type InputFile } from './files.ts';
import { formatOf } from './format.ts';
import { jsonLinesReader, jsonReader } from './json/index.ts';
import { type FormatReader, Load, type Settings } from './load.ts';
import { fieldFor } from './names.ts';
import type { Format } from './options.ts';
import { ParquetReader } from './parquet.ts';
import { showPlace } from './places.ts';
import { RejectsFile } from './rejects.ts';
import { widenFields, withoutVoid } from './widen.ts';

export interface InputOptions extends Settings {
  /** What the path `-` reads. */
  readonly stdin?: AsyncIterable<Uint8Array>;
  /** Called as `load` reads, with the bytes so far of `totalBytes`. */
  readonly onProgress?: (bytesRead: number) => void;
}

export interface LoadTarget {
  /** The table's columns, as `describe()` gives them. */
  readonly schema: SchemaSpec;
  /** Pass on fields that are not columns, with inferred types, as a merge or `mergeSchema` may use them. */
  readonly extraFields?: boolean;
}

/** Spread these into the options of the write. */
export interface LoadOptions {
  readonly onInvalidRow?: (row: unknown, error: InvalidValueError) => Promise<void>;
}

interface Columns {
  readonly fields: readonly Field[];
  readonly inferred: ReadonlySet<Field>;
}

const MAX_SAMPLED_FILES = 20;

/** Each path is a file, a glob, or `-` for standard input. Every error is a DeltaError. */
export async function openInput(paths: readonly string[], options: InputOptions): Promise<Input> {
  return new Input(await findFiles(paths, () => options.stdin ?? process.stdin), options);
}

/** The files of one command. */
export class Input {
  /** After globs are expanded. */
  readonly paths: readonly string[];
  /** Unknown for standard input. */
  readonly totalBytes: number | undefined;
  readonly #files: readonly InputFile[];
  readonly #options: InputOptions;
  readonly #readers = { csv: csvReader, jsonl: jsonLinesReader, json: jsonReader, parquet: new ParquetReader() };
  /** The types that `inferSchema` chose, by column. */
  readonly #guesses = new Map<string, string>();
  readonly #formats = new Map<InputFile, Format>();
  #bytesRead = 0;
  #load: Load | undefined;
  #current: InputFile | undefined;

  constructor(files: readonly InputFile[], options: InputOptions) {
    this.#files = files;
    this.#options = options;
    this.paths = files.map(({ name }) => name);
    const total = files.reduce((sum, { size }) => sum + (size ?? NaN), 0);
    this.totalBytes = Number.isNaN(total) ? undefined : total;
  }

  /** Rows that were read, the rejected ones included. */
  get rowsRead(): number {
    return this.#load?.rowsRead ?? 0;
  }

  /** Rows that went to the rejects file. */
  get rowsRejected(): number {
    return this.#load?.rowsRejected ?? 0;
  }

  /** A schema for `create`, from the start of the input. Everything can still be loaded afterwards. */
  async inferSchema(): Promise<SchemaSpec> {
    let fields: Field[] = [];
    for (const file of this.#files.slice(0, MAX_SAMPLED_FILES)) {
      fields = widenFields(fields, await (await this.#readerFor(file)).infer(file, this.#options));
    }
    if (fields.length === 0) {
      // If every row is bad, the first one says why.
      await this.#tryFirstRows({ fields, inferred: new Set() });
      const problem = `No columns were found in ${this.paths[0]}. Check that it has rows, and check --format.`;
      throw new DeltaError('DELTA_INVALID_VALUE', problem);
    }
    for (const { name, type } of fields) this.#guesses.set(name, formatType(withoutVoid(type)));
    const types = new Map(this.#guesses);
    for (const [name, type] of Object.entries(this.#options.type ?? {})) {
      const column = fieldFor(fields, name);
      if (!column) {
        const known = suggestNames(name, [...types.keys()]);
        throw new DeltaError('DELTA_INVALID_ARGUMENT', `--type: the input has no column ${showValue(name)}. ${known}`);
      }
      types.set(column.name, type);
      this.#guesses.delete(column.name);
    }
    const schema = Object.fromEntries(types);
    await this.#tryFirstRows(this.#columnsOf(schema));
    return schema;
  }

  /** Fails as the load's start would, before a table is made with a type that a flag would have changed. */
  async #tryFirstRows(columns: Columns): Promise<void> {
    const settings = { ...this.#options, onNotice: undefined };
    const rejects = settings.rejects === undefined ? undefined : { write() {} };
    const trial = new Load({ ...columns, settings, takesExtraFields: false, rejects });
    for (const file of this.#files.slice(0, MAX_SAMPLED_FILES)) {
      const reader = await this.#readerFor(file);
      if (reader !== this.#readers.parquet) for await (const _ of reader.read(file, trial)) break;
    }
  }

  #columnsOf(schema: SchemaSpec): Columns {
    const { fields } = parseDescribedSchema(schema);
    return {
      fields,
      inferred: new Set(fields.filter(({ name, type }) => this.#guesses.get(name) === formatType(type))),
    };
  }

  /** Runs one write on the rows. Its errors about rows are thrown again with their file and line. */
  async load<Result>(
    target: LoadTarget,
    write: (rows: RowSource, options: LoadOptions) => Promise<Result>,
  ): Promise<Result> {
    const settings = this.#options;
    const { fields, inferred } = this.#columnsOf(target.schema);
    const rejects = settings.rejects === undefined ? undefined : new RejectsFile(settings.rejects, this.#files);
    const onBytes = (count: number) => {
      this.#bytesRead += count;
      settings.onProgress?.(this.#bytesRead);
    };
    const load = new Load({
      settings,
      fields,
      inferred,
      takesExtraFields: target.extraFields ?? false,
      rejects,
      onBytes,
    });
    this.#load = load;
    const onInvalidRow = async (row: unknown, error: InvalidValueError) =>
      load.reject(load.places.at(error.row as number), error, row);
    try {
      return await write(this.#rows(load, rejects), rejects ? { onInvalidRow } : {});
    } catch (error) {
      throw this.#located(error, load);
    } finally {
      rejects?.close();
    }
  }

  /** Lets go of standard input and temporary files. Call it however the command ends. */
  async close(): Promise<void> {
    for (const file of this.#files) file.close();
    await this.#readers.parquet.close();
  }

  async #readerFor(file: InputFile): Promise<FormatReader> {
    const format = this.#formats.get(file) ?? (await formatOf(file, this.#options));
    this.#formats.set(file, format);
    return this.#readers[format];
  }

  async *#rows(load: Load, rejects: RejectsFile | undefined): AsyncGenerator<object> {
    rejects?.clear();
    for (const file of this.#files) {
      this.#current = file;
      for await (const rows of (await this.#readerFor(file)).read(file, load)) for (const row of rows) yield row;
    }
    // This is what a failed export leaves, and a merge that deletes what its source lacks would empty the table.
    if (this.#bytesRead === 0) {
      throw new DeltaError('DELTA_INVALID_VALUE', `${this.paths[0]} is empty. Check the program that wrote it.`);
    }
  }

  /** The library counts rows from 0 across the whole source, and knows the files only as Arrow data. */
  #located(error: unknown, load: Load): unknown {
    const retold = (code: DeltaError['code'], message: string) => new DeltaError(code, message, { cause: error });
    const { row } = (error ?? {}) as Partial<InvalidValueError>;
    if (hasCode(error, 'DELTA_INVALID_VALUE') && row !== undefined) {
      return load.refusal(load.places.at(row), error as InvalidValueError);
    }
    if (hasCode(error, 'DELTA_DUPLICATE_KEY')) {
      const place = (index: string) => showPlace(load.places.at(Number(index)));
      const message = error.message.replace(
        /^Source rows (\d+) and (\d+)/,
        (_, first, second) => `${place(first)} and ${place(second)}`,
      );
      return retold(error.code, message.replace('pass latestBy', 'pass --latest-by'));
    }
    if (hasCode(error, 'DELTA_SCHEMA_MISMATCH') && /^(?:The )?Arrow /.test(error.message)) {
      const name = this.#current?.name;
      return retold(
        error.code,
        error.message.replace(
          /^(?:The Arrow data|Arrow( column))/,
          (_, column) => `${name}${column ? `:${column}` : ''}`,
        ),
      );
    }
    return error;
  }
}
