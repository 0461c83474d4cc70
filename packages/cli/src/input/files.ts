import { createReadStream, type Stats } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { DeltaError } from '@deltawright/schema';
import { CHUNK_BYTES } from './limits.ts';

type Bytes = AsyncIterable<Uint8Array> & { destroy?(): unknown };

/** A file, a pipe or standard input. It can be peeked at any number of times before it is read. */
export class InputFile {
  readonly name: string;
  /** Absent for standard input. */
  readonly stats: Stats | undefined;
  readonly #open: () => Bytes;
  /** What cannot be opened twice stays open, and keeps the chunks that were peeked at. */
  #pipe?: { source: Bytes; chunks: AsyncIterator<Buffer>; peeked: Buffer[] };
  #isSpent = false;

  constructor(name: string, stats: Stats | undefined, open: () => Bytes) {
    this.name = name;
    this.stats = stats;
    this.#open = open;
  }

  get size(): number | undefined {
    return this.stats?.isFile() ? this.stats.size : undefined;
  }

  get isCompressed(): boolean {
    return /\.gz$/i.test(this.name);
  }

  peek(): AsyncIterable<Buffer> {
    return this.#unpacked(this.#chunks(true));
  }

  /** `onBytes` is given the size of each chunk as it is stored. */
  read(onBytes: (count: number) => void): AsyncIterable<Buffer> {
    return this.#unpacked(this.#chunks(false, onBytes));
  }

  close(): void {
    this.#pipe?.source.destroy?.();
  }

  async *#unpacked(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    try {
      if (!this.isCompressed) yield* chunks;
      else yield* gathered(pipeline(Readable.from(chunks, { highWaterMark: 1 }), createGunzip(), () => {}));
    } catch (cause) {
      throw unreadable(this.name, cause);
    }
  }

  async *#chunks(keeps: boolean, onBytes?: (count: number) => void): AsyncGenerator<Buffer> {
    for await (const chunk of this.size === undefined ? this.#piped(keeps) : gathered(this.#open())) {
      onBytes?.(chunk.length);
      yield chunk;
    }
  }

  async *#piped(keeps: boolean): AsyncGenerator<Buffer> {
    if (!this.#pipe) {
      const source = this.#open();
      this.#pipe = { source, chunks: gathered(source), peeked: [] };
    }
    if (this.#isSpent) throw new DeltaError('DELTA_INVALID_ARGUMENT', `${this.name} cannot be read twice.`);
    this.#isSpent = !keeps;
    const { chunks, peeked } = this.#pipe;
    yield* keeps ? peeked : peeked.splice(0);
    for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
      if (keeps) peeked.push(next.value);
      yield next.value;
    }
  }
}

/** Chunks of one size however the bytes arrive, so that a pipe is judged by the same sample as a file. */
async function* gathered(source: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
  let parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of source) {
    parts.push(part);
    size += part.length;
    if (size < CHUNK_BYTES) continue;
    let rest = parts.length === 1 ? Buffer.from(part.buffer, part.byteOffset, size) : Buffer.concat(parts);
    for (; rest.length >= CHUNK_BYTES; rest = rest.subarray(CHUNK_BYTES)) yield rest.subarray(0, CHUNK_BYTES);
    size = rest.length;
    parts = size > 0 ? [rest] : [];
  }
  if (size > 0) yield Buffer.concat(parts);
}

export function unreadable(name: string, cause: unknown): DeltaError {
  if (cause instanceof DeltaError) return cause;
  return new DeltaError('DELTA_INVALID_ARGUMENT', `Cannot read ${name}: ${(cause as Error).message}.`, { cause });
}

/** The files that the arguments name, each once: in the arguments' order, and by name within a glob. */
export async function findFiles(paths: readonly string[], stdin: () => Bytes): Promise<InputFile[]> {
  if (paths.length === 0) throw new DeltaError('DELTA_INVALID_ARGUMENT', 'Name a file, or - for standard input.');
  const files = new Map<string, InputFile>();
  for (const path of paths) {
    for (const file of path === '-' ? [new InputFile('standard input', undefined, stdin)] : await expand(path)) {
      const identity = file.stats ? await realpath(file.name).catch(() => file.name) : '-';
      if (!files.has(identity)) files.set(identity, file);
    }
  }
  return [...files.values()];
}

async function expand(path: string): Promise<InputFile[]> {
  // A file may have glob characters in its name.
  const file = await fileAt(path);
  if (file) return [file];
  const { glob, isDynamicPattern } = await import('tinyglobby');
  if (!isDynamicPattern(path)) throw new DeltaError('DELTA_INVALID_ARGUMENT', `There is no file ${path}.`);
  const names = await glob(path, { expandDirectories: false, absolute: isAbsolute(path) });
  const files = (await Promise.all(names.sort().map(fileAt))).filter((each) => each !== undefined);
  if (files.length === 0) throw new DeltaError('DELTA_INVALID_ARGUMENT', `No file matches ${path}.`);
  return files;
}

async function fileAt(path: string): Promise<InputFile | undefined> {
  const stats = await stat(path).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ENOENT' && cause.code !== 'ENOTDIR') throw unreadable(path, cause);
  });
  if (stats?.isDirectory()) {
    const example = join(path, '*.csv');
    throw new DeltaError('DELTA_INVALID_ARGUMENT', `${path} is a folder. Name its files, as in '${example}'.`);
  }
  return stats ? new InputFile(path, stats, () => createReadStream(path, { highWaterMark: CHUNK_BYTES })) : undefined;
}
