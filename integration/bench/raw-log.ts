// Commits written by hand, for tables that would take an engine minutes to build.
import type { TestTable } from '../support/index.ts';

export function putCommit(table: TestTable, version: number, actions: readonly object[]) {
  const commitInfo = { timestamp: Date.now(), operation: 'WRITE', isBlindAppend: true };
  const lines = [{ commitInfo }, ...actions].map((action) => `${JSON.stringify(action)}\n`);
  return table.write(`_delta_log/${String(version).padStart(20, '0')}.json`, Buffer.from(lines.join('')));
}

export function addAction({ path, size, stats }: { path: string; size: number; stats: object }) {
  const fixed = { partitionValues: {}, modificationTime: Date.now(), dataChange: true };
  return { add: { path, size, stats: JSON.stringify(stats), ...fixed } };
}
