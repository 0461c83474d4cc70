import { type Batch, batchToArrow, rowsWhere, takeBatch } from '@deltawright/columnar';
import { DeltaError, type DeltaType, type Field, field, type InvalidValue, showValue } from '@deltawright/schema';
import type { InputFile } from '../files.ts';
import type { FormatReader, Load, Settings } from '../load.ts';
import { checkDistinct, nameForHeader } from '../names.ts';
import { placeOf } from '../places.ts';
import { strayText, typesOfTexts } from '../text/infer.ts';
import { Spelling } from '../text/spelling.ts';
import { familyOf } from '../text/values.ts';
import { withoutVoid } from '../widen.ts';
import { ColumnConverter, type CsvColumn } from './columns.ts';
import { checkNotData, type Header } from './header.ts';
import { textAt } from './records.ts';
import { type CsvRows, csvRows } from './rows.ts';

export const csvReader: FormatReader = { infer, read };

async function infer(file: InputFile, settings: Settings): Promise<Field[]> {
  for await (const rows of csvRows(file.peek(), file.name, settings)) {
    const { header } = rows;
    checkNotData(header, file.name, settings);
    const names = namesOf(header).map(nameForHeader);
    checkDistinct(placeOf(file.name, header.line), header.names, names);
    const fields = inferTypes(rows, settings).map((type, at) => field(names[at], type));
    for (const [at, { name, type }] of fields.entries()) {
      const stray = type.kind === 'string' && strayText(textsIn(rows, at, settings));
      if (!stray) continue;
      settings.onNotice?.(
        `${file.name}: column ${name} is inferred as text because of ${showValue(stray)} (see --type and --null).`,
      );
    }
    return fields;
  }
  return [];
}

async function* read(file: InputFile, load: Load): AsyncGenerator<object[]> {
  const { settings } = load;
  let plan: { columns: CsvColumn[]; spelling: Spelling } | undefined;
  for await (const rows of csvRows(load.bytesOf(file), file.name, settings)) {
    plan ??= { columns: matchColumns(rows, file.name, load), spelling: spellingOf(rows.header, settings) };
    const { columns, spelling } = plan;
    spelling.useSample((family) =>
      columns
        .filter(({ type }) => familyOf(type) === family)
        .map(({ path, index }) => [path, textsIn(rows, index, settings)]),
    );
    const converter = new ColumnConverter(rows, file.name, spelling, settings.null);
    const all = {
      length: rows.lines.length,
      columns: new Map(columns.map((each) => [each.path, converter.convert(each)])),
    };
    const batch = withoutBadRows(all, rows, converter.faults, file.name, load);
    const fields = columns.map(({ path, type }) => field(path, type));
    yield [await batchToArrow(batch, fields)];
  }
}

function spellingOf({ dialect }: Header, settings: Settings): Spelling {
  return new Spelling(settings, dialect.delimiter.startsWith(','));
}

function namesOf({ names }: Header): string[] {
  return names.map((name, at) => name || `column_${at + 1}`);
}

/** A column's trimmed texts, without its nulls. */
function textsIn(rows: CsvRows, index: number, settings: Settings): string[] {
  const texts = rows.firsts.map((first) => textAt(rows, first + index));
  return texts
    .filter((text) => !settings.null?.includes(text))
    .map((text) => text.trim())
    .filter(Boolean);
}

function inferTypes(rows: CsvRows, settings: Settings): DeltaType[] {
  const columns = rows.header.names.map((_, index) => textsIn(rows, index, settings));
  return typesOfTexts(columns, spellingOf(rows.header, settings));
}

function matchColumns(rows: CsvRows, fileName: string, load: Load): CsvColumn[] {
  const { header } = rows;
  const { settings } = load;
  const place = placeOf(fileName, header.line);
  const names = namesOf(header);
  const matches = names.map((name) => load.columnFor(name));
  if (matches.every((match) => typeof match === 'string')) checkNotData(header, fileName, settings);
  load.checkAnyKnown(place, names);
  if (header.title !== undefined) {
    settings.onNotice?.(
      `${place} is taken as the header, and ${showValue(header.title)} as a title (see --header-line).`,
    );
  }
  const types = matches.includes('extra') ? inferTypes(rows, settings) : [];
  const fields = matches.map((match, at) => {
    if (match === 'unknown') throw new DeltaError('DELTA_SCHEMA_MISMATCH', `${place}: ${load.whyUnknown(names[at])}`);
    if (match !== 'extra') return match === 'ignored' ? undefined : match;
    return load.extraField(nameForHeader(names[at]), withoutVoid(types[at]));
  });
  checkDistinct(
    place,
    names,
    fields.map((each) => each?.name),
  );
  return fields.flatMap((each, index) =>
    each ? { index, path: each.name, type: each.type, nullable: each.nullable, isInferred: load.isInferred(each) } : [],
  );
}

/** Rejects the bad rows in the file's order, and records the places of the others. */
function withoutBadRows(
  batch: Batch,
  rows: CsvRows,
  faults: ReadonlyMap<number, InvalidValue>,
  file: string,
  load: Load,
): Batch {
  const { header, firsts, lines, ragged } = rows;
  const { names, dialect } = header;
  load.rowsRead += lines.length + ragged.length;
  const bad = [
    ...ragged.map(({ line, texts }) => ({
      line,
      texts,
      fault: `the row has ${texts.length} ${texts.length === 1 ? 'field' : 'fields'} where the header has ${names.length}, with ${showValue(dialect.delimiter)} as the delimiter.`,
    })),
    ...Array.from(faults, ([row, fault]) => ({
      line: lines[row],
      texts: names.map((_, at) => textAt(rows, firsts[row] + at)),
      fault,
    })),
  ];
  for (const { line, fault, texts } of bad.sort((left, right) => left.line - right.line)) {
    load.reject({ file, unit: 'line', number: line }, fault, texts);
  }
  load.places.addLines(file, faults.size === 0 ? lines : lines.filter((_, row) => !faults.has(row)));
  return faults.size === 0
    ? batch
    : takeBatch(
        batch,
        rowsWhere(batch.length, (row) => !faults.has(row)),
      );
}
