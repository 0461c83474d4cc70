import { DeltaTable, type HistoryEntry } from '@deltawright/deltawright';
import type { Context } from '../context.ts';
import { grid, labelled } from '../output/grid.ts';
import { printable } from '../output/terminal.ts';
import { byteSize, counted } from '../output/words.ts';
import type { TimeTravelFlags } from './read.ts';

const COMMITS_SHOWN = 20;

/** The names under which deltawright, Spark and delta-rs count rows. */
const ROW_METRICS = {
  inserted: [
    'numTargetRowsInserted',
    'num_target_rows_inserted',
    'numInsertedRows',
    'numRestoredRows',
    'numOutputRows',
    'num_added_rows',
  ],
  updated: ['numTargetRowsUpdated', 'num_target_rows_updated', 'numUpdatedRows', 'num_updated_rows'],
  deleted: ['numTargetRowsDeleted', 'num_target_rows_deleted', 'numDeletedRows', 'numRemovedRows', 'num_deleted_rows'],
};

export async function describe(
  { terminal, signal }: Context,
  location: string,
  flags: TimeTravelFlags & { json?: boolean },
): Promise<void> {
  const table = await DeltaTable.open(location, { version: flags.version, timestamp: flags.timestamp, signal });
  const about = await table.describe({ signal });
  if (flags.json) return terminal.stream(jsonLine({ url: table.url, ...about }));
  const facts = Object.entries({
    Table: table.url,
    Name: about.name ?? '',
    Description: about.description ?? '',
    Version: String(about.version),
    Size: `${byteSize(about.sizeInBytes)} in ${counted(about.fileCount, 'file')}`,
    'Partitioned by': about.partitionBy.join(', '),
    'Clustered by': about.clusterBy.join(', '),
    Features: about.features.join(', '),
    Id: about.id,
  }).filter(([, value]) => value !== '');
  const properties = Object.entries(about.properties).map(([name, value], index): [string, string] => [
    index === 0 ? 'Properties' : '',
    `${name}=${value}`,
  ]);
  const columns = grid([{ name: 'column' }, { name: 'type' }], Object.entries(about.schema));
  await terminal.stream(labelled([...facts, ...properties]) + columns);
}

export async function history(
  { terminal, signal }: Context,
  location: string,
  { limit, json }: { limit?: number; json?: boolean },
): Promise<void> {
  const table = await DeltaTable.open(location, { signal });
  if (json) return terminal.stream((await table.history({ limit, signal })).map(jsonLine).join(''));
  const entries = await table.history({ limit: limit ?? COMMITS_SHOWN + 1, signal });
  const shown = entries.slice(0, limit ?? COMMITS_SHOWN);
  const columns = [
    { name: 'version', isNumeric: true },
    { name: 'time (UTC)' },
    { name: 'operation' },
    { name: 'rows' },
    ...(shown.some(({ userMetadata }) => userMetadata) ? [{ name: 'message' }] : []),
  ];
  const rows = shown.map((entry) => cellsOf(entry).slice(0, columns.length));
  await terminal.stream(grid(columns, rows, terminal.stdout.columns || undefined));
  if (entries.length > shown.length)
    terminal.warn(`The latest ${COMMITS_SHOWN} commits. For more, pass --limit or --json.`);
}

function cellsOf({ version, timestamp, operation = '', metrics, userMetadata = '' }: HistoryEntry): string[] {
  const rows = Object.entries(ROW_METRICS).flatMap(([verb, names]) => {
    const count = Number(names.map((name) => metrics[name]).find((each) => each !== undefined));
    return count > 0 ? `${count.toLocaleString('en-US')} ${verb}` : [];
  });
  const time = timestamp.toISOString().replace('T', ' ').slice(0, -'.000Z'.length);
  return [String(version), time, operation, rows.join(', '), userMetadata];
}

function jsonLine(value: object): string {
  return `${printable(JSON.stringify(value))}\n`;
}
