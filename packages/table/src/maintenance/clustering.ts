import type { AddFile, Snapshot } from '@deltawright/core';
import type { Field, StructType } from '@deltawright/schema';
import { columnNamed } from '../columns.ts';
import { isSmall, isWasteful } from './bins.ts';
import type { Rewrite } from './rewrite.ts';
import { zOrderBins, zOrdered } from './z-order.ts';

/** These two mark the files that we have clustered, and are part of the table format. */
const PROVIDER = 'deltawright';
const COLUMNS_TAG = 'deltawright.clusterBy';

/** The protocol leaves a file that another implementation has clustered to that implementation. */
export function isUnclustered(file: AddFile): boolean {
  return file.clusteringProvider === undefined;
}

/** Clusters what is new, with those of our own files that are small, wasteful or ordered by other columns. */
export function clustering({ schema, clusterBy }: Snapshot): Rewrite {
  const columns = JSON.stringify(clusterBy);
  const paths = clusterBy.map((names) => fieldsAlong(schema, names));
  const needsWork = (file: AddFile) => isUnclustered(file) || file.tags?.[COLUMNS_TAG] !== columns || isWasteful(file);
  return {
    choose(files, targetFileSize) {
      const ours = files.filter((file) => isUnclustered(file) || file.clusteringProvider === PROVIDER);
      const candidates = ours.filter((file) => needsWork(file) || isSmall(file, targetFileSize));
      return zOrderBins(candidates).filter((bin) => bin.length > 1 || needsWork(bin[0]));
    },
    async reorder(context, snapshot, inputs, targetFileSize) {
      const { outputs } = await zOrdered(context, snapshot, inputs, paths, targetFileSize);
      const mark = { clusteringProvider: PROVIDER, tags: { [COLUMNS_TAG]: columns } };
      return { inputs, outputs: outputs.map((output) => ({ ...output, file: { ...output.file, ...mark } })) };
    },
  };
}

function fieldsAlong({ fields }: StructType, [name, ...inner]: readonly string[]): Field[] {
  const field = columnNamed(fields, name, 'clusterBy');
  return inner.length > 0 ? [field, ...fieldsAlong(field.type as StructType, inner)] : [field];
}
