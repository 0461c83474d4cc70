import { isDeepStrictEqual } from 'node:util';
import { DeltaError } from '@deltawright/schema';
import type { Action } from './actions.ts';
import { clusteringAction } from './clustering.ts';
import { MAX_COLUMN_ID, maxColumnId, physicalName, physicalPath } from './column-mapping.ts';
import { checkWritable } from './features.ts';
import { withLatestMarks } from './identity.ts';
import { definitionChanges } from './metadata-change.ts';
import { copyProperties, ENABLEMENT_PROPERTIES, LASTING_PROPERTIES } from './properties.ts';
import { protocolFor, supports, writerFeaturesOf } from './protocol.ts';
import { formatSchemaString } from './schema-string.ts';
import { Snapshot } from './snapshot.ts';

/**
 * What a RESTORE to `target` commits besides files, or nothing if none of it differs. The protocol and the counters
 * that keep ids unique never go back, and no domain is restored but the clustering columns.
 */
export function restoredMetadata(target: Snapshot, current: Snapshot): Action[] {
  checkWritable(current);
  checkWritable(target);
  const refuse = (problem: string) =>
    new DeltaError(
      'DELTA_INVALID_ARGUMENT',
      `Cannot restore version ${target.version}: ${problem}. Read that version and write its rows to a table instead.`,
    );
  const modes = [target.mappingMode, current.mappingMode];
  if (modes[0] !== modes[1] && modes.includes('id')) {
    throw refuse(`its column mapping mode is '${modes[0]}', and the table's is now '${modes[1]}'`);
  }
  const protocol = protocolFor(writerFeaturesOf(target.protocol), current.protocol);
  if (target.partitionFields.length > 0 && supports(protocol, 'clustering')) {
    throw refuse('it is partitioned, and the table has since been clustered');
  }

  const [old, latest] = [target.metadata.configuration, current.metadata.configuration];
  const lasting = LASTING_PROPERTIES.filter((key) => key in latest);
  const configuration = copyProperties(copyProperties(old, latest, lasting), latest, ENABLEMENT_PROPERTIES);
  if (MAX_COLUMN_ID in old) configuration[MAX_COLUMN_ID] = String(Math.max(maxColumnId(old), maxColumnId(latest)));
  const schemaString = formatSchemaString(withLatestMarks(target, current, physicalName));
  const metaData = { ...target.metadata, id: current.metadata.id, schemaString, configuration };
  const restored = Snapshot.fromActions(0, [{ protocol }, { metaData }]);

  const actions = definitionChanges(current, restored);
  const clustering = (table: Snapshot) => table.clusterBy.map((path) => physicalPath(table, path));
  if (!isDeepStrictEqual(clustering(target), clustering(current))) {
    actions.push(clusteringAction(restored, target.clusterBy));
  }
  return actions;
}
