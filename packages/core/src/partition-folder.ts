import { crc32 } from 'node:zlib';
import type { PartitionValues } from './actions.ts';
import { physicalName } from './column-mapping.ts';
import { NULL_PARTITION, partitionText } from './partition-values.ts';
import type { Snapshot } from './snapshot.ts';

// File systems take 255 bytes in a name, and object stores 1,024 in a whole key.
const MAX_NAME_BYTES = 64;
const MAX_VALUE_BYTES = 160;
const MAX_FOLDER_BYTES = 512;
const DIGEST_LENGTH = 9;

/** What Hive escapes, and what Windows, Azure or an XML listing cannot carry. */
const UNSAFE = /["#%'*/:=?\\{[\]^<>|\p{Cc}\p{Co}\p{Noncharacter_Code_Point}]|[. ]$/gu;

/**
 * The store's folder for a partition, such as `day=2024-03-09/`, or `''` if the table has none.
 * Readers take values from the log, never from the folder, so a long one is cut short.
 */
export function partitionFolder(snapshot: Snapshot, partitionValues: PartitionValues): string {
  const segments = snapshot.partitionFields.map((field) => {
    // A leading dot would hide the folder.
    const name = shorten(escapeText(physicalName(snapshot, field)).replace(/^\./, '%2E'), MAX_NAME_BYTES);
    const text = partitionText(partitionValues, field, snapshot) ?? NULL_PARTITION;
    const value = shorten(escapeText(text), MAX_VALUE_BYTES);
    return `${name}=${value}/`;
  });
  let folder = '';
  for (const segment of segments) {
    if (Buffer.byteLength(folder + segment) > MAX_FOLDER_BYTES) return `${folder}more${digest(segments.join(''))}/`;
    folder += segment;
  }
  return folder;
}

function escapeText(text: string): string {
  return text.replace(UNSAFE, (character) =>
    Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
}

function shorten(escaped: string, maxBytes: number): string {
  if (Buffer.byteLength(escaped) <= maxBytes) return escaped;
  const { read } = new TextEncoder().encodeInto(escaped, new Uint8Array(maxBytes - DIGEST_LENGTH));
  return escaped.slice(0, read).replace(/%.?$/, '') + digest(escaped);
}

/** Keeps different values mostly apart. A collision is harmless, as file names are unique. */
function digest(text: string): string {
  return `-${crc32(text).toString(16).padStart(8, '0')}`;
}
