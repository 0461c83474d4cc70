import type { Snapshot } from '@deltawright/core';
import { ROW_COMMIT_VERSION, ROW_ID } from '@deltawright/files';

/** All that a row is: what a copy must carry, and what two rows must share to be the same row. */
export function storedColumns({ schema, properties }: Snapshot): string[] {
  const names = schema.fields.map(({ name }) => name);
  return properties.rowTracking ? [...names, ROW_ID, ROW_COMMIT_VERSION] : names;
}
