import { type Commit, checkReadable, physicalField, Snapshot } from '@deltawright/core';
import { DeltaError, type DeltaType, entryType, type Field, formatType, sameType } from '@deltawright/schema';
import { invalidArgument } from '../check-options.ts';
import { namesOf } from '../columns.ts';
import type { Handle } from '../handle.ts';
import { changedFiles } from './sources.ts';

/**
 * The table's definition at the last of the commits, which is how all their changes are read.
 * Throws if the feed was off for one of them, or if its rows do not fit that definition.
 */
export async function definitionFor(
  { log }: Handle,
  latest: Snapshot,
  commits: readonly Commit[],
  signal: AbortSignal | undefined,
): Promise<Snapshot> {
  const [first, ...later] = commits;
  // A consumer that keeps up with the table needs no replay.
  const isAsLatest = first.version + later.length === latest.version && !later.some(redefines);
  let last = isAsLatest ? latest : await log.at({ version: first.version }, { signal });
  const definitions = [{ version: first.version, table: last }];
  for (const { version, actions } of later.filter(redefines)) {
    const changes = actions.filter((action) => 'protocol' in action || 'metaData' in action);
    last = Snapshot.fromActions(version, [{ protocol: last.protocol }, { metaData: last.metadata }, ...changes]);
    definitions.push({ version, table: last });
  }

  for (const { version, table } of definitions) {
    checkReadable(table);
    if (table.properties.changeDataFeed) continue;
    const resumed = definitions.find((each) => each.version > version && each.table.properties.changeDataFeed);
    const advice = resumed
      ? `It was turned on in version ${resumed.version}: start there.`
      : "Changes are recorded only while the property delta.enableChangeDataFeed is 'true'.";
    throw invalidArgument(`The change data feed was off in version ${version}. ${advice}`);
  }
  for (const [index, { version, table }] of definitions.entries()) {
    const problem = index > 0 && difference(definitions[index - 1].table, table, false);
    if (problem)
      throw schemaChanged(version, problem, `Read the changes before version ${version} apart from the rest.`);
  }
  // The files that a commit removes were written under the definition before it.
  if (first.version > 0 && redefines(first) && changedFiles(first).removes.length > 0) {
    const problem = difference(await log.at({ version: first.version - 1 }, { signal }), definitions[0].table, true);
    if (problem) throw schemaChanged(first.version, problem, 'The rows that it removed do not fit. Start after it.');
  }
  return last;
}

function redefines({ actions }: Commit): boolean {
  return actions.some((action) => 'protocol' in action || 'metaData' in action);
}

function schemaChanged(version: number, problem: string, advice: string): DeltaError {
  return new DeltaError(
    'DELTA_SCHEMA_MISMATCH',
    `Version ${version} changed the table's schema: ${problem}. ${advice}`,
  );
}

/** A field's type by its logical names and by its physical ones. */
type Types = readonly [logical: DeltaType, physical: DeltaType];

/** Why rows of the earlier table are no rows of the later one. As in Spark, columns may be added and nothing else. */
function difference(earlier: Snapshot, later: Snapshot, allowDropped: boolean): string | undefined {
  const partitioning = (table: Snapshot) => JSON.stringify(namesOf(table.partitionFields));
  const typesOf = (table: Snapshot): Types => {
    return [table.schema, { kind: 'struct', fields: table.schema.fields.map((each) => physicalField(table, each)) }];
  };
  const compare = (before: Types, after: Types, path: readonly string[]): string | undefined => {
    const [old, oldStored, now, nowStored] = [...before, ...after].map(partsOf);
    if (before[0].kind !== after[0].kind || old.length === 0) {
      if (sameType(before[0], after[0])) return undefined;
      return `${path.join('.')} went from ${formatType(before[0])} to ${formatType(after[0])}`;
    }
    for (const [from, { name, type, nullable }] of old.entries()) {
      const shown = [...path, name].join('.');
      const to = now.findIndex((each) => each.name === name);
      if (to < 0 && allowDropped) continue;
      if (to < 0 || nowStored[to].name !== oldStored[from].name) return `${shown} was dropped or renamed`;
      if (nullable && !now[to].nullable) return `${shown} became not null`;
      const inner = compare([type, oldStored[from].type], [now[to].type, nowStored[to].type], [...path, name]);
      if (inner) return inner;
    }
    return undefined;
  };
  const problem = compare(typesOf(earlier), typesOf(later), []);
  return problem ?? (partitioning(earlier) === partitioning(later) ? undefined : 'it is partitioned by other columns');
}

function partsOf(type: DeltaType): readonly Field[] {
  if (type.kind === 'array')
    return [{ name: 'element', type: type.element, nullable: type.containsNull, metadata: {} }];
  if (type.kind === 'map') return entryType(type).fields;
  return type.kind === 'struct' ? type.fields : [];
}
