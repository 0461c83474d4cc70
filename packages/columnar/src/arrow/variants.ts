import { DeltaError, type DeltaType, MAX_VARIANT_BYTES, variantToJs } from '@deltawright/schema';
import { type Column, type StructColumn, valueReader } from '../column.ts';
import type { Faults } from '../faults.ts';

/** Takes a struct of encoded parts as variants. Bytes that are none would spoil the table for its readers. */
export function checkedVariants(parts: StructColumn, type: DeltaType, path: string, faults: Faults): Column {
  const read = valueReader(parts);
  for (let row = 0; row < parts.length; row++) {
    const value = faults.has(row) ? null : (read(row) as Uint8Array[] | null);
    const reason = value && whyInvalid(value);
    if (reason) faults.set(row, { column: path, expected: 'variant', value, reason });
  }
  return { ...parts, type };
}

function whyInvalid([value, metadata]: Uint8Array[]): string | undefined {
  if (Math.max(value.length, metadata.length) > MAX_VARIANT_BYTES) {
    return `A variant may take at most ${MAX_VARIANT_BYTES / 2 ** 20} MiB.`;
  }
  try {
    variantToJs(value, metadata);
    return undefined;
  } catch (error) {
    if (!(error instanceof DeltaError)) throw error;
    return error.cause instanceof Error ? `Its bytes are invalid: ${error.cause.message}.` : 'It nests too deeply.';
  }
}
