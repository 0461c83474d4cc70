import { DeltaError, type Field, formatType, showValue } from '@deltawright/schema';
import type { Action, DomainMetadata } from './actions.ts';
import { physicalName, physicalPath } from './column-mapping.ts';
import { valueAt } from './json.ts';
import { parseColumnList } from './property-values.ts';
import { fieldsAlong, formatPath, invalidSchema, type Path } from './schema-paths.ts';
import type { Snapshot } from './snapshot.ts';
import { statisticsPaths } from './write-statistics.ts';

export const CLUSTERING_DOMAIN = 'delta.clustering';
const MAX_CLUSTERING_COLUMNS = 4;
const KINDS_WITHOUT_BOUNDS = ['boolean', 'binary', 'array', 'map', 'struct', 'variant', 'void'];

/** The logical paths of the clustering columns. Clustering data is optional, so one that is not found is left out. */
export function readClusterBy(table: Snapshot, domain: DomainMetadata | undefined): string[][] {
  let listed: unknown;
  try {
    listed = valueAt(JSON.parse(domain?.configuration ?? '{}'), ['clusteringColumns']);
  } catch {
    return [];
  }
  if (!Array.isArray(listed)) return [];
  // The protocol's example lists names, where Spark lists paths.
  return listed.map((each) => logicalPath(table, [each].flat())).filter((path) => path.length > 0);
}

function logicalPath(table: Snapshot, physical: readonly unknown[]): string[] {
  const path: string[] = [];
  let siblings: readonly Field[] = table.schema.fields;
  for (const name of physical) {
    const found = siblings.find((each) => physicalName(table, each).toLowerCase() === String(name).toLowerCase());
    if (!found) return [];
    path.push(found.name);
    siblings = found.type.kind === 'struct' ? found.type.fields : [];
  }
  return path;
}

export function clusteringAction(table: Snapshot, paths: readonly Path[]): Action {
  const clusteringColumns = paths.map((path) => physicalPath(table, path));
  const configuration = JSON.stringify({ clusteringColumns, domainName: CLUSTERING_DOMAIN });
  return { domainMetadata: { domain: CLUSTERING_DOMAIN, configuration, removed: false } };
}

/** Each name is a column, or a dotted path to a struct's field. The paths are spelled as in the schema. */
export function findClusteringColumns(fields: readonly Field[], names: readonly string[]): string[][] {
  if (!Array.isArray(names) || names.some((name) => typeof name !== 'string')) {
    const message = `clusterBy must be an array of column names, not ${showValue(names)}.`;
    throw new DeltaError('DELTA_INVALID_ARGUMENT', message);
  }
  if (names.length > MAX_CLUSTERING_COLUMNS) {
    throw invalidSchema(`A table is clustered by at most ${MAX_CLUSTERING_COLUMNS} columns, not ${names.length}.`);
  }
  const seen = new Set<Field>();
  return names.map((name) => {
    const refuse = (problem: string) => invalidSchema(`Cannot cluster by ${showValue(name)}: ${problem}`);
    const dotted = parseColumnList(name);
    const along = fieldsAlong(fields, [name]) ?? (dotted?.length === 1 ? fieldsAlong(fields, dotted[0]) : undefined);
    if (!along) throw refuse(`choose among ${showValue(fields.map((each) => each.name))} and their struct fields.`);
    const leaf = along[along.length - 1];
    if (seen.has(leaf)) throw refuse('it is listed twice.');
    if (KINDS_WITHOUT_BOUNDS.includes(leaf.type.kind)) {
      throw refuse(`it is ${formatType(leaf.type)}. Choose a number, string, date or timestamp.`);
    }
    seen.add(leaf);
    return along.map((each) => each.name);
  });
}

/** Other engines write statistics only where the properties say, and clustering columns must have them. */
export function checkClusteringStatistics(table: Snapshot, paths: readonly Path[]): void {
  const indexed = new Set(statisticsPaths(table).map(formatPath));
  const missing = paths.map(formatPath).find((name) => !indexed.has(name));
  if (missing === undefined) return;
  throw invalidSchema(
    `The clustering column ${missing} would have no statistics. Name it in delta.dataSkippingStatsColumns, or ` +
      'raise delta.dataSkippingNumIndexedCols.',
  );
}
