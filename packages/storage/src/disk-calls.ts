import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

/** The system calls that a local disk answers from memory, in less time than the trip to Node's thread pool takes. */
export interface QuickCalls {
  open(file: string, flags: string): Promise<number>;
  close(descriptor: number): Promise<void>;
  fstat(descriptor: number): Promise<fs.Stats>;
  /** If nothing is there it may give undefined, which costs less than throwing. */
  stat(file: string): Promise<fs.Stats | undefined>;
  link(from: string, to: string): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  /** Of a small file, or of a name that is not a file's last. */
  unlink(file: string): Promise<void>;
}

const INLINE: QuickCalls = {
  open: async (file, flags) => fs.openSync(file, flags),
  close: async (descriptor) => fs.closeSync(descriptor),
  fstat: async (descriptor) => fs.fstatSync(descriptor),
  stat: async (file) => fs.statSync(file, { throwIfNoEntry: false }),
  link: async (from, to) => fs.linkSync(from, to),
  rename: async (from, to) => fs.renameSync(from, to),
  unlink: async (file) => fs.unlinkSync(file),
};

const POOLED: QuickCalls = {
  open: promisify(fs.open),
  close: promisify(fs.close),
  fstat: promisify(fs.fstat),
  stat: promisify(fs.stat),
  link: promisify(fs.link),
  rename: promisify(fs.rename),
  unlink: promisify(fs.unlink),
};

/** Linux's numbers for ext4, XFS, Btrfs, tmpfs, overlayfs, ZFS and F2FS. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010];

const statfs = promisify(fs.statfs);
const read = promisify(fs.read);
const write = promisify(fs.write);
export const flush = promisify(fs.fsync);

/** One read or write call takes a 32-bit length. */
const LARGEST_CALL_BYTES = 2 ** 30;
/** The page cache takes this much at once. */
const INLINE_WRITE_BYTES = 2 ** 16;
const INLINE_READ_BYTES = 2 ** 17;
/** A file that is not in the page cache uses this up at once, and the others are then read in parallel. */
const INLINE_READ_MS_PER_TURN = 1;

/** Spent in this turn of the event loop. */
let inlineReadMs = 0;

/** Anywhere but on a file system that is known to be local, any call may wait for a network. */
export async function quickCallsFor(folder: string): Promise<QuickCalls> {
  if (process.platform !== 'linux') return POOLED;
  const found = await statfs(folder).catch(() => undefined);
  if (found) return LOCAL_FILE_SYSTEMS.includes(found.type) ? INLINE : POOLED;
  return folder === dirname(folder) ? POOLED : quickCallsFor(dirname(folder));
}

export async function readAt(
  calls: QuickCalls,
  descriptor: number,
  start: number,
  length: number,
): Promise<Uint8Array> {
  // Not zeroed, as all that is returned has been read over.
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer, 0, length);
  for (let done = 0; done < length; ) {
    const wanted = Math.min(length - done, LARGEST_CALL_BYTES);
    const isQuick = calls === INLINE && wanted <= INLINE_READ_BYTES && inlineReadMs < INLINE_READ_MS_PER_TURN;
    const bytesRead = isQuick
      ? readInline(descriptor, bytes.subarray(done), start + done)
      : (await read(descriptor, bytes, done, wanted, start + done)).bytesRead;
    if (bytesRead === 0) return bytes.slice(0, done);
    done += bytesRead;
  }
  return bytes;
}

function readInline(descriptor: number, into: Uint8Array, position: number): number {
  if (inlineReadMs === 0) setImmediate(() => (inlineReadMs = 0));
  // biome-ignore lint/plugin: this measures the real disk, and no result depends on it.
  const now = () => performance.now();
  const startMs = now();
  try {
    return fs.readSync(descriptor, into, 0, into.length, position);
  } finally {
    inlineReadMs += now() - startMs;
  }
}

export async function writeAll(calls: QuickCalls, descriptor: number, bytes: Uint8Array): Promise<void> {
  for (let done = 0; done < bytes.length; ) {
    const length = Math.min(bytes.length - done, LARGEST_CALL_BYTES);
    const isQuick = calls === INLINE && length <= INLINE_WRITE_BYTES;
    done += isQuick
      ? fs.writeSync(descriptor, bytes, done, length)
      : (await write(descriptor, bytes, done, length)).bytesWritten;
  }
}
