import { isDeepStrictEqual } from 'node:util';
import { DeltaError, type DeltaType, showValue } from '@deltawright/schema';
import type { Action } from './actions.ts';
import { addColumns, dropColumn, type NewColumn, renameColumn, widenColumn } from './alter-columns.ts';
import { addConstraint, dropConstraint, enableFeature, setProperties, unsetProperties } from './alter-properties.ts';
import { checkClusteringStatistics, clusteringAction, findClusteringColumns } from './clustering.ts';
import { checkWritable } from './features.ts';
import { definitionChanges } from './metadata-change.ts';
import { hasRowIds } from './row-ids.ts';
import type { Path } from './schema-paths.ts';
import type { Snapshot } from './snapshot.ts';
import { checkStatisticsColumns, type Draft, settle } from './table-draft.ts';

/** A path is a column's name, then those of struct fields; `element`, `key` and `value` lead into arrays and maps. */
export type TableChange =
  | { readonly kind: 'addColumns'; readonly fields: readonly NewColumn[] }
  | { readonly kind: 'renameColumn'; readonly path: Path; readonly to: string }
  | { readonly kind: 'dropColumn'; readonly path: Path }
  | { readonly kind: 'widenColumn'; readonly path: Path; readonly type: DeltaType }
  | { readonly kind: 'addConstraint'; readonly name: string; readonly sql: string }
  | { readonly kind: 'dropConstraint'; readonly name: string }
  | { readonly kind: 'setProperties'; readonly properties: Readonly<Record<string, string | number | boolean>> }
  | { readonly kind: 'unsetProperties'; readonly names: readonly string[] }
  | { readonly kind: 'enableFeature'; readonly feature: string }
  | { readonly kind: 'clusterBy'; readonly columns: readonly string[] };

/**
 * The actions that make the change, or none if the table is already so. They may re-add live files, so they hold only
 * for a version with the same files. The caller checks the rows against a new constraint.
 */
export function alterTable(
  snapshot: Snapshot,
  change: TableChange,
  { uuid }: { readonly uuid: () => string; readonly nowMs?: number },
): Action[] {
  checkWritable(snapshot);
  if ('path' in change && !isPath(change.path)) {
    throw new DeltaError('DELTA_INVALID_ARGUMENT', `Name a column to change, not ${showValue(change.path)}.`);
  }
  const { metadata, protocol, schema } = snapshot;
  const { partitionColumns, configuration } = metadata;
  const draft = { schema, partitionColumns, configuration, features: [], ...draftOf(snapshot, change) };
  const altered = settle(draft, { metadata, protocol, uuid });
  const actions = definitionChanges(snapshot, altered);

  if (change.kind === 'clusterBy') {
    const paths = findClusteringColumns(schema.fields, change.columns);
    checkClusteringStatistics(altered, paths);
    if (!isDeepStrictEqual(paths, snapshot.clusterBy)) actions.push(clusteringAction(altered, paths));
  } else if (change.kind === 'setProperties' || change.kind === 'unsetProperties') {
    const indexing = ({ properties }: Snapshot) => [properties.statisticsColumns, properties.indexedColumnCount];
    if (!isDeepStrictEqual(indexing(snapshot), indexing(altered))) {
      checkStatisticsColumns(altered);
      checkClusteringStatistics(altered, snapshot.clusterBy);
    }
  }
  if (altered.properties.rowTracking && !snapshot.properties.rowTracking) {
    // The commit gives them their ids.
    for (const add of snapshot.files.values())
      if (!hasRowIds(add)) actions.push({ add: { ...add, dataChange: false } });
  }
  return actions;
}

function draftOf(table: Snapshot, change: TableChange): Partial<Draft> {
  switch (change.kind) {
    case 'addColumns':
      return addColumns(table, change.fields);
    case 'renameColumn':
      return renameColumn(table, change.path, change.to);
    case 'dropColumn':
      return dropColumn(table, change.path);
    case 'widenColumn':
      return widenColumn(table, change.path, change.type);
    case 'addConstraint':
      return addConstraint(table, change.name, change.sql);
    case 'dropConstraint':
      return dropConstraint(table, change.name);
    case 'setProperties':
      return setProperties(table, change.properties);
    case 'unsetProperties':
      return unsetProperties(table, change.names);
    case 'enableFeature':
      return enableFeature(table, change.feature);
    case 'clusterBy':
      return findClusteringColumns(table.schema.fields, change.columns).length > 0 ? { features: ['clustering'] } : {};
  }
}

function isPath(path: unknown): boolean {
  return Array.isArray(path) && path.length > 0 && path.every((name) => typeof name === 'string');
}
