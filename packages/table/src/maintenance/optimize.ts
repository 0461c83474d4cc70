import type { AddFile } from '@deltawright/core';
import { invalidArgument } from '../check-options.ts';
import type { OptimizeOptions, PurgeOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';
import { isSmall, isWasteful, pack } from './bins.ts';
import { clustering } from './clustering.ts';
import { rewriteRequest } from './rewrite.ts';
import { zOrderBins, zOrdered, zOrderPaths } from './z-order.ts';

export function optimizeRequest(options: OptimizeOptions, nowMs: number): WriteRequest {
  const { zOrderBy } = options;
  const description = { operation: 'OPTIMIZE', parameters: { zOrderBy: JSON.stringify(zOrderBy ?? []) } };
  return rewriteRequest(description, options, nowMs, (snapshot) => {
    const isClustered = snapshot.clusterBy.length > 0;
    if (!zOrderBy) return isClustered ? clustering(snapshot) : { choose: compactionBins };
    if (isClustered)
      throw invalidArgument('The table has clustering columns, which optimize() keeps. Leave zOrderBy out.');
    const paths = zOrderPaths(snapshot, zOrderBy);
    return {
      choose: zOrderBins,
      reorder: (context, base, inputs, size) => zOrdered(context, base, inputs, paths, size),
    };
  });
}

export function purgeRequest(options: PurgeOptions, nowMs: number): WriteRequest {
  return rewriteRequest({ operation: 'REORG', parameters: { applyPurge: 'true' } }, options, nowMs, () => ({
    mustFinish: true,
    choose: (files, targetFileSize) =>
      pack(
        files.filter((file) => file.deletionVector),
        targetFileSize,
      ),
  }));
}

function compactionBins(files: AddFile[], targetFileSize: number): AddFile[][] {
  const candidates = files.filter((file) => isSmall(file, targetFileSize) || isWasteful(file));
  return pack(candidates, targetFileSize).filter((bin) => bin.length > 1 || isWasteful(bin[0]));
}
