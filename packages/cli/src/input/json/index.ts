import { field, InvalidValueError } from '@deltawright/schema';
import type { InputFile } from '../files.ts';
import { checkColumnCount, MAX_COLUMNS } from '../limits.ts';
import type { FormatReader, Load, Settings } from '../load.ts';
import { fieldFor, legalName } from '../names.ts';
import { placeOf } from '../places.ts';
import { AmbiguousText, Spelling } from '../text/spelling.ts';
import { cutRows, type RowCutter, utf8Chunks } from '../text/utf8.ts';
import { familyOf, type Target } from '../text/values.ts';
import { type Document, ElementCutter, LineCutter } from './documents.ts';
import { typeOfJson, valuesByKey } from './infer.ts';
import {
  isJsonObject,
  type JsonObject,
  NEEDS_DIGITS,
  parseExactly,
  parseJson,
  untypedValue,
  valueOfJson,
} from './values.ts';

export const jsonLinesReader = readerOf((fileName) => new LineCutter(fileName));
export const jsonReader = readerOf((fileName) => new ElementCutter(fileName));

function readerOf(cutterFor: (fileName: string) => RowCutter<Document[]>): FormatReader {
  const documentsOf = (chunks: AsyncIterable<Buffer>, { name }: InputFile, { encoding }: Settings) =>
    cutRows(utf8Chunks(chunks, name, encoding), name, cutterFor(name));
  return {
    async infer(file, settings) {
      for await (const documents of documentsOf(file.peek(), file, settings)) {
        if (documents.length === 0) continue;
        const columns = valuesByKey(objectsAmong(documents));
        checkColumnCount(columns.length, file.name);
        const spelling = new Spelling(settings, true);
        return columns.map(({ name, values }) => field(name, typeOfJson(values, spelling)));
      }
      return [];
    },
    async *read(file, load) {
      const converter = new RowConverter(file.name, load);
      for await (const documents of documentsOf(load.bytesOf(file), file, load.settings)) {
        yield converter.convert(documents);
      }
    },
  };
}

/** The bad rows are reported when they are loaded. */
function objectsAmong(documents: readonly Document[]): JsonObject[] {
  return documents
    .map(({ text }) => parsed(text, parseExactly))
    .filter(isJsonObject)
    .filter((each) => !(each instanceof SyntaxError));
}

function parsed(text: string, parse: (text: string) => unknown): unknown {
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return error;
    throw error;
  }
}

/** What becomes of one key: a column, a field that is passed on under a name, or nothing. */
type Destination = Target | { readonly path: string; readonly type?: undefined } | 'ignored' | 'unknown';

class RowConverter {
  readonly #fileName: string;
  readonly #load: Load;
  readonly #spelling: Spelling;
  readonly #destinations = new Map<string, Destination>();

  constructor(fileName: string, load: Load) {
    this.#fileName = fileName;
    this.#load = load;
    this.#spelling = new Spelling(load.settings, true);
  }

  convert(documents: readonly Document[]): object[] {
    const load = this.#load;
    const file = this.#fileName;
    this.#spelling.useSample((family) =>
      valuesByKey(objectsAmong(documents)).flatMap(({ name, values }) => {
        const column = fieldFor(load.fields, name);
        const texts = values.filter((value) => typeof value === 'string').map((text) => text.trim());
        return column && familyOf(column.type) === family ? [[column.name, texts] as const] : [];
      }),
    );
    const rows: object[] = [];
    const lines: number[] = [];
    for (const document of documents) {
      const row = this.#rowOf(document, parseJson);
      if (typeof row === 'string' || row instanceof InvalidValueError) {
        load.reject({ file, unit: 'line', number: document.line }, row, document.text);
      } else {
        rows.push(row);
        lines.push(document.line);
      }
    }
    load.rowsRead += documents.length;
    load.places.addLines(file, lines);
    return rows;
  }

  /** The row, or why there is none. */
  #rowOf(document: Document, parse: (text: string) => unknown): JsonObject | InvalidValueError | string {
    const object = parsed(document.text, parse);
    if (object instanceof SyntaxError) {
      const advice = document.text.startsWith('[') ? ' If the file is one JSON array, pass --format json.' : '';
      return `the row is not valid JSON: ${object.message.replace(/\s+/g, ' ')}.${advice}`;
    }
    if (!isJsonObject(object)) return 'the row is not a JSON object.';
    const row: JsonObject = {};
    let column = '';
    try {
      for (const key in object) {
        const destination = this.#destinationOf(key);
        if (destination === 'ignored') continue;
        if (destination === 'unknown') return this.#load.whyUnknown(key);
        column = destination.path;
        if (Object.hasOwn(row, column)) return `the row spells the column ${column} in two ways.`;
        const value = destination.type
          ? valueOfJson(object[key], destination, this.#spelling)
          : untypedValue(object[key]);
        if (column === '__proto__') Object.defineProperty(row, column, { value, enumerable: true });
        else row[column] = value;
      }
    } catch (error) {
      if (error === NEEDS_DIGITS) return this.#rowOf(document, parseExactly);
      if (error instanceof AmbiguousText) throw error.at(placeOf(this.#fileName, document.line), column);
      if (error instanceof InvalidValueError) return error;
      throw error;
    }
    return column === '' ? "the row has none of the table's columns." : row;
  }

  #destinationOf(key: string): Destination {
    let destination = this.#destinations.get(key);
    if (!destination) {
      const column = this.#load.columnFor(key);
      if (typeof column !== 'string')
        destination = { path: column.name, type: column.type, isInferred: this.#load.isInferred(column) };
      else destination = column === 'extra' ? { path: legalName(key) } : column;
      if (this.#destinations.size < MAX_COLUMNS) this.#destinations.set(key, destination);
    }
    return destination;
  }
}
