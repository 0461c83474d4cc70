import type { AddFile, CdcFile } from '@deltawright/core';

/** The action for a file that a writer with `changeData` wrote. */
export function toCdc({ path, partitionValues, size }: AddFile): CdcFile {
  return { path, partitionValues, size, dataChange: false };
}
