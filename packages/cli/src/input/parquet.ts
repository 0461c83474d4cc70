import { createWriteStream } from 'node:fs';
import { type FileHandle, mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import {
  batchToArrow,
  decodeRowGroup,
  footerLength,
  type ParquetFooter,
  parseFooter,
  planRead,
} from '@deltawright/columnar';
import { DeltaError, type Field, field, hasCode } from '@deltawright/schema';
import { type InputFile, unreadable } from './files.ts';
import type { FormatReader, Load } from './load.ts';
import { checkDistinct, legalName } from './names.ts';
import { storedField } from './parquet-types.ts';

const TRAILER_BYTES = 8;

/** Reads a row group at a time. Parquet is read from its end, so a pipe is copied to a temporary file first. */
export class ParquetReader implements FormatReader {
  readonly #copies = new Map<InputFile, string>();
  #folder: string | undefined;

  async infer(file: InputFile): Promise<Field[]> {
    const handle = await this.#open(file);
    try {
      const { children } = (await readFooter(handle, file.name)).layout.root;
      const fields = children.map((node) => storedField(node, file.name));
      const names = fields.map(({ name }) => legalName(name));
      checkDistinct(
        file.name,
        children.map(({ name }) => name),
        names,
      );
      return fields.map(({ type }, at) => field(names[at], type));
    } catch (cause) {
      throw asBadInput(file.name, cause);
    } finally {
      await handle.close();
    }
  }

  async *read(file: InputFile, load: Load): AsyncGenerator<object[]> {
    const handle = await this.#open(file);
    try {
      const footer = await readFooter(handle, file.name);
      const { stored, renamed } = matchColumns(footer, load);
      const size = file.size ?? (await handle.stat()).size;
      let reported = 0;
      for (const [index, { rowCount, firstRow }] of footer.rowGroups.entries()) {
        if (rowCount === 0) continue;
        const plan = planRead(footer, index, stored);
        const batch = decodeRowGroup(
          plan,
          await Promise.all(plan.ranges.map(({ start, end }) => readRange(handle, start, end))),
        );
        const columns = new Map(Array.from(batch.columns.values(), (column, at) => [renamed[at].name, column]));
        load.rowsRead += rowCount;
        load.places.addRun({ file: file.name, unit: 'row', number: firstRow + 1 }, rowCount);
        const done = Math.floor((size * (firstRow + rowCount)) / footer.rowCount);
        load.advance(done - reported);
        reported = done;
        // The values have the file's types. The table converts them, and refuses each row that would change.
        yield [await batchToArrow({ length: rowCount, columns }, renamed)];
      }
      load.advance(size - reported);
    } catch (cause) {
      throw asBadInput(file.name, cause);
    } finally {
      await handle.close();
    }
  }

  async close(): Promise<void> {
    if (this.#folder) await rm(this.#folder, { recursive: true, force: true });
  }

  async #open(file: InputFile): Promise<FileHandle> {
    try {
      if ((file.size === undefined || file.isCompressed) && !this.#copies.has(file)) {
        this.#folder ??= await mkdtemp(join(tmpdir(), 'deltawright-'));
        const copy = join(this.#folder, `${this.#copies.size}.parquet`);
        await pipeline(
          file.read(() => {}),
          createWriteStream(copy),
        );
        this.#copies.set(file, copy);
      }
      return await open(this.#copies.get(file) ?? file.name);
    } catch (cause) {
      throw unreadable(file.name, cause);
    }
  }
}

/** The columns to decode, under the file's names and under the table's. */
function matchColumns({ fileName, layout }: ParquetFooter, load: Load): { stored: Field[]; renamed: Field[] } {
  load.checkAnyKnown(
    fileName,
    layout.root.children.map(({ name }) => name),
  );
  const stored: Field[] = [];
  const renamed: Field[] = [];
  for (const node of layout.root.children) {
    const column = load.columnFor(node.name);
    if (column === 'ignored') continue;
    if (column === 'unknown')
      throw new DeltaError('DELTA_SCHEMA_MISMATCH', `${fileName}: ${load.whyUnknown(node.name)}`);
    const found = storedField(node, fileName, column === 'extra' ? undefined : column.type);
    const name = column === 'extra' ? legalName(node.name) : column.name;
    if (column !== 'extra') checkZone(found, column, fileName, load);
    stored.push(found);
    renamed.push(field(name, found.type));
  }
  checkDistinct(
    fileName,
    stored.map(({ name }) => name),
    renamed.map(({ name }) => name),
  );
  return { stored, renamed };
}

/** The table would take either kind of timestamp for the other, which is right only for UTC. */
function checkZone(found: Field, column: Field, fileName: string, { settings }: Load): void {
  const kinds = [found.type.kind, column.type.kind];
  if (!kinds.includes('timestamp') || !kinds.includes('timestamp_ntz')) return;
  if (/^(?:UTC|[-+]00:00)$/.test(settings.timezone ?? '')) return;
  throw new DeltaError(
    'DELTA_SCHEMA_MISMATCH',
    `${fileName}: column ${column.name} is a ${kinds[0]} in the file and a ${kinds[1]} in the table. ` +
      'If its clock times are in UTC, pass --timezone UTC. Otherwise convert it first.',
  );
}

async function readFooter(handle: FileHandle, fileName: string): Promise<ParquetFooter> {
  const { size } = await handle.stat();
  const tail = (length: number) => readRange(handle, Math.max(0, size - length), size);
  return parseFooter(await tail(footerLength(await tail(TRAILER_BYTES))), fileName);
}

async function readRange(handle: FileHandle, start: number, end: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(end - start);
  const { bytesRead } = await handle.read(bytes, 0, bytes.length, start);
  return bytes.subarray(0, bytesRead);
}

/** The decoder takes a damaged file for one of a table's own, and advises accordingly. */
function asBadInput(fileName: string, error: unknown): DeltaError {
  if (!hasCode(error, 'DELTA_CORRUPT_TABLE')) return unreadable(fileName, error);
  return new DeltaError('DELTA_INVALID_VALUE', error.message.replace(/ Restore the file .*$/, ''), { cause: error });
}
