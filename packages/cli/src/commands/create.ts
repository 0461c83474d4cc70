import { type CreateOptions, DeltaTable } from '@deltawright/deltawright';
import type { Pairs } from '../arguments.ts';
import type { Context } from '../context.ts';
import { type WriteFlags, type Writing, withWriting } from './write.ts';

export interface LayoutFlags {
  readonly partitionBy?: string[];
  readonly clusterBy?: string[];
  readonly property?: Pairs;
}

interface CreateFlags extends LayoutFlags, WriteFlags {
  readonly schema: Pairs;
  readonly constraint?: Pairs;
  readonly name?: string;
  readonly description?: string;
  readonly ifNotExists?: boolean;
  readonly replace?: boolean;
}

export async function create(context: Context, location: string, flags: CreateFlags): Promise<void> {
  const { schema, constraint: constraints, name, description, ifNotExists, replace, dryRun = false } = flags;
  const { table, version } = await withWriting(context, location, 'Creating', flags, (writing) =>
    createTable(writing, flags, { schema, constraints, name, description, ifNotExists, replace }),
  );
  const created = version !== undefined;
  const { terminal } = context;
  const verb = version === 0 ? 'Created' : 'Replaced';
  if (flags.json)
    terminal.report({
      url: table.url,
      created,
      committed: created && !dryRun,
      version: dryRun ? undefined : version,
      dryRun,
    });
  else if (!created) terminal.say(`There is already a table with these columns at ${table.url}.`);
  else if (dryRun) terminal.say(`Dry run, nothing committed. ${table.url} would be ${verb.toLowerCase()}.`);
  else terminal.say(`${verb} ${table.url}, at version ${version}.`);
}

/** `version` is the one committed. There is none if `ifNotExists` found a table. */
export async function createTable(
  { location, access, commit }: Writing,
  { partitionBy, clusterBy, property }: LayoutFlags,
  options: CreateOptions,
): Promise<{ table: DeltaTable; version: number | undefined }> {
  let version: number | undefined;
  const table = await DeltaTable.create(location, {
    ...access,
    ...options,
    partitionBy,
    clusterBy,
    properties: property,
    timeoutMs: commit.timeoutMs,
    onConflict: commit.onConflict,
    userMetadata: commit.userMetadata,
    onEvent(event) {
      if (event.type === 'committed') version = event.version;
    },
  });
  return { table, version };
}
