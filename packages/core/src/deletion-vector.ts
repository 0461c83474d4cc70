import { crc32 } from 'node:zlib';
import { DeltaError, showValue, UnsupportedFeatureError } from '@deltawright/schema';
import type { RoaringBitmap32 } from 'roaring-wasm/browser';
import type { DeletionVector } from './actions.ts';
import { toLogPath, toStorePath } from './paths.ts';
import { isAscending, positionsTooLarge } from './positions.ts';
import { decodeZ85, encodeZ85 } from './z85.ts';

const FILE_FORMAT_VERSION = 1;
const UUID_LENGTH = 20;
/** In a file, a vector stands between its length and its CRC-32, both big-endian. */
const FRAME_BYTES = 8;
/** A vector begins with the magic number, a 64-bit count of bitmaps and the first one's high bits, little-endian. */
const MAGIC = 1681511377;
const HEADER_BYTES = 16;

let roaring: Promise<typeof RoaringBitmap32> | undefined;

/** The browser build carries its WASM inline, so it survives bundling. */
function loadRoaring(): Promise<typeof RoaringBitmap32> {
  roaring ??= import('roaring-wasm/browser').then(async (library) => {
    await library.roaringLibraryInitialize();
    return library.RoaringBitmap32;
  });
  return roaring;
}

/** The bytes in the table's store that `decodeVector` needs. Undefined if the vector is inline. */
export function vectorLocation(
  vector: DeletionVector,
  tableUrl: string,
): { path: string; range: { start: number; end: number } } | undefined {
  if (vector.storageType === 'i') return undefined;
  // The first vector follows the file's version byte.
  const start = vector.offset ?? 1;
  if (start < 0 || vector.sizeInBytes < 0) throw corrupt(vector, 'its offset or size is negative');
  const path = toStorePath(logPathOf(vector), tableUrl);
  return { path, range: { start, end: start + vector.sizeInBytes + FRAME_BYTES } };
}

/** The deleted positions. `bytes` is the range that `vectorLocation` gave. */
export async function decodeVector(vector: DeletionVector, bytes?: Uint8Array): Promise<Uint32Array> {
  const data = vector.storageType === 'i' ? inlineData(vector) : framedData(vector, bytes ?? new Uint8Array());
  if (data.length < 12 || data.readUInt32LE(0) !== MAGIC) throw corrupt(vector, 'it is not in the portable format');
  const bitmapCount = data.readBigUInt64LE(4);
  if (bitmapCount === 0n && vector.cardinality === 0) return new Uint32Array();
  if (bitmapCount === 0n || data.length < HEADER_BYTES) throw corrupt(vector, 'it holds no bitmap');
  if (bitmapCount > 1n || data.readUInt32LE(12) !== 0) throw positionsTooLarge();
  const bitmap = new (await loadRoaring())();
  try {
    try {
      bitmap.deserialize(data.subarray(HEADER_BYTES), 'portable');
    } catch (cause) {
      throw corrupt(vector, 'its bitmap is malformed', cause);
    }
    if (bitmap.size !== vector.cardinality) {
      throw corrupt(vector, `it holds ${bitmap.size} rows where the log says ${vector.cardinality}`);
    }
    const positions = bitmap.toUint32Array();
    if (!isAscending(positions)) throw corrupt(vector, 'its bitmap is out of order');
    return positions;
  } finally {
    bitmap.dispose();
  }
}

/** One file in the table's root that holds a vector for each set of positions. `path` is the store's. */
export async function encodeVectorFile(
  positions: readonly Uint32Array[],
  uuid: string,
): Promise<{ path: string; bytes: Uint8Array; vectors: DeletionVector[] }> {
  const id = Buffer.from(uuid.replaceAll('-', ''), 'hex');
  if (id.length !== 16) throw new DeltaError('DELTA_INVALID_ARGUMENT', `${showValue(uuid)} is not a UUID.`);
  const pathOrInlineDv = encodeZ85(id);
  const Bitmap = await loadRoaring();
  const parts: Uint8Array[] = [Uint8Array.of(FILE_FORMAT_VERSION)];
  let offset = 1;
  const vectors = positions.map((deleted): DeletionVector => {
    const bitmap = new Bitmap();
    try {
      bitmap.addMany(deleted).runOptimize();
      const framed = frame(bitmap.serialize('portable'));
      const sizeInBytes = framed.length - FRAME_BYTES;
      const vector = { storageType: 'u', pathOrInlineDv, offset, sizeInBytes, cardinality: bitmap.size };
      parts.push(framed);
      offset += framed.length;
      return vector;
    } finally {
      bitmap.dispose();
    }
  });
  return { path: fileNameOf(id), bytes: Buffer.concat(parts), vectors };
}

function frame(bitmap: Uint8Array): Buffer {
  const framed = Buffer.alloc(FRAME_BYTES + HEADER_BYTES + bitmap.length);
  const data = framed.subarray(4, -4);
  data.writeUInt32LE(MAGIC, 0);
  data.writeBigUInt64LE(1n, 4);
  data.set(bitmap, HEADER_BYTES);
  framed.writeUInt32BE(data.length, 0);
  framed.writeUInt32BE(crc32(data), framed.length - 4);
  return framed;
}

function framedData(vector: DeletionVector, bytes: Uint8Array): Buffer {
  const framed = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const end = 4 + vector.sizeInBytes;
  if (framed.length < end + 4) throw corrupt(vector, 'its file is cut short');
  if (framed.readUInt32BE(0) !== vector.sizeInBytes) throw corrupt(vector, 'its size is not what the log says');
  const data = framed.subarray(4, end);
  if (crc32(data) !== framed.readUInt32BE(end)) throw corrupt(vector, 'its checksum does not match');
  return data;
}

function inlineData(vector: DeletionVector): Buffer {
  const padded = decodeZ85(vector.pathOrInlineDv);
  if (!padded || padded.length < vector.sizeInBytes) throw corrupt(vector, 'it is cut short or is not Z85');
  return padded.subarray(0, vector.sizeInBytes);
}

function logPathOf({ storageType, pathOrInlineDv }: DeletionVector): string {
  if (storageType === 'p') return pathOrInlineDv;
  if (storageType !== 'u') {
    throw new UnsupportedFeatureError(
      `deletion vector storage type ${storageType}`,
      `The table has a deletion vector of the unknown storage type ${showValue(storageType)}. Use another engine for it.`,
    );
  }
  const id = decodeZ85(pathOrInlineDv.slice(-UUID_LENGTH));
  if (id?.length !== 16) throw damaged(showValue(pathOrInlineDv), 'its name holds no UUID');
  const prefix = pathOrInlineDv.slice(0, -UUID_LENGTH);
  return prefix === '' ? fileNameOf(id) : toLogPath(`${prefix}/${fileNameOf(id)}`);
}

function fileNameOf(id: Buffer): string {
  return `deletion_vector_${id.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}.bin`;
}

function corrupt(vector: DeletionVector, problem: string, cause?: unknown): DeltaError {
  return damaged(vector.storageType === 'i' ? 'in the log' : `in ${logPathOf(vector)}`, problem, cause);
}

function damaged(place: string, problem: string, cause?: unknown): DeltaError {
  const message = `A deletion vector ${place} is damaged: ${problem}. Restore it from a backup.`;
  return new DeltaError('DELTA_CORRUPT_TABLE', message, { cause });
}
