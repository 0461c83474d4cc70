import type { Scaled, Workload } from '../workload.ts';
import { commonTables } from './common-tables.ts';
import { contention } from './contention.ts';
import { growth } from './growth.ts';
import { loading } from './loading.ts';
import { reach, remote } from './reach.ts';
import { shapes } from './shapes.ts';
import { steady } from './steady.ts';
import { webReturns } from './web-returns.ts';

export function workloadGroups(scaled: Scaled): Record<string, Workload[]> {
  const tables = commonTables(scaled);
  return {
    reach: reach(scaled, tables),
    remote: remote(scaled, tables),
    shapes: [...shapes(scaled, tables), ...webReturns(scaled)],
    loading: loading(scaled, tables),
    steady: steady(scaled, tables),
    contention: contention(scaled, tables),
    growth: growth(scaled, tables),
  };
}
