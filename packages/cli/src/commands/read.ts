import { type ChangesOptions, DeltaTable } from '@deltawright/deltawright';
import { type Field, findField, parseDescribedSchema } from '@deltawright/schema';
import type { Context } from '../context.ts';
import { usageError } from '../failures.ts';
import { printRows, type RowOutputFlags } from '../output/rows.ts';

export interface TimeTravelFlags {
  readonly version?: number;
  readonly timestamp?: string;
}

interface ReadFlags extends RowOutputFlags, TimeTravelFlags {
  readonly where?: string;
  readonly columns?: string[];
}

const FEED_COLUMNS = { _change_type: 'string', _commit_version: 'long', _commit_timestamp: 'timestamp' };

export async function read({ terminal, signal }: Context, location: string, flags: ReadFlags): Promise<void> {
  const { version, timestamp, where, columns } = flags;
  const table = await DeltaTable.open(location, { version, timestamp, signal });
  const { fields } = parseDescribedSchema((await table.describe({ signal })).schema);
  const rows = (limit?: number) => table.rows({ where, columns, limit, timestamps: 'string', signal });
  await printRows(terminal, chosen(fields, columns), rows, flags);
}

export async function changes(
  { terminal, signal }: Context,
  location: string,
  flags: RowOutputFlags & ChangesOptions,
): Promise<void> {
  const { startVersion, startTimestamp, endVersion, endTimestamp, columns } = flags;
  if (startVersion === undefined && startTimestamp === undefined) {
    throw usageError('Say where the changes start, with --start-version or --start-timestamp.');
  }
  const table = await DeltaTable.open(location, { signal });
  const { fields } = parseDescribedSchema({ ...(await table.describe({ signal })).schema, ...FEED_COLUMNS });
  const range = { startVersion, startTimestamp, endVersion, endTimestamp };
  const rows = () => table.changes({ ...range, columns, timestamps: 'string', signal });
  await printRows(terminal, chosen(fields, columns && [...columns, ...Object.keys(FEED_COLUMNS)]), rows, flags);
}

/** An unknown name is left for the read to refuse. */
function chosen(fields: readonly Field[], names: readonly string[] | undefined): readonly Field[] {
  return names ? [...new Set(names.flatMap((name) => findField(fields, name) ?? []))] : fields;
}
