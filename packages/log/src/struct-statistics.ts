import { columnOf, valueReader } from '@deltawright/columnar';
import { type Action, type AddFile, physicalField, Snapshot } from '@deltawright/core';
import {
  DeltaError,
  type DeltaType,
  type Field,
  field,
  formatDate,
  formatDecimal,
  formatTimestamp,
  hasCode,
  struct,
  type Value,
} from '@deltawright/schema';
import { StorageError } from '@deltawright/storage';
import type { CheckpointFile } from './checkpoint-file.ts';

/** The adds of one checkpoint file that came without JSON statistics: by row group, then by row. */
export interface BareAdds {
  readonly file: CheckpointFile;
  readonly rowGroups: ReadonlyMap<number, ReadonlyMap<number, AddFile>>;
}

const LONG: DeltaType = { kind: 'long' };
const UNORDERED: readonly DeltaType['kind'][] = ['array', 'map', 'variant', 'binary', 'void'];
const COUNTS = [field('numRecords', LONG), field('tightBounds', { kind: 'boolean' })];

/**
 * Gives these adds the JSON form of their `stats_parsed`, if they have one. That struct's types are the table's, so it
 * can only be read once the checkpoint's other `actions` are known.
 */
export async function fillStatistics(bare: readonly BareAdds[], version: number, actions: Action[]): Promise<void> {
  const definition = actions.filter((action) => 'protocol' in action || 'metaData' in action);
  for (const adds of bare) {
    try {
      const table = Snapshot.fromActions(version, definition);
      await fill(adds, statisticsFields(table.dataFields.map((each) => physicalField(table, each))));
    } catch (error) {
      if (!(error instanceof DeltaError) || error instanceof StorageError || hasCode(error, 'DELTA_ABORTED'))
        throw error;
      // Bounds of a type that we cannot read only cost pruning, but a file with a deletion vector needs its row count.
      await fill(adds, COUNTS);
    }
  }
}

async function fill({ file, rowGroups }: BareAdds, fields: Field[]): Promise<void> {
  const type = struct(fields);
  const wanted = [field('add', struct([field('stats_parsed', type)]))];
  for await (const { index, batch } of file.read(wanted, rowGroups.keys())) {
    const read = valueReader(columnOf(batch, 'add'));
    for (const [row, add] of rowGroups.get(index) ?? []) {
      const stats = toJson((read(row) as Value[] | null)?.[0] ?? null, type);
      if (stats) Object.assign(add, { stats });
    }
  }
}

/** The fields of `stats_parsed` for these physical columns. */
export function statisticsFields(columns: readonly Field[]): Field[] {
  const bounds = mirror(columns, (type) => (UNORDERED.includes(type.kind) ? undefined : type));
  const nullCounts = mirror(columns, () => LONG);
  const ranges = bounds ? [field('minValues', bounds), field('maxValues', bounds)] : [];
  return [...COUNTS, ...ranges, ...(nullCounts ? [field('nullCount', nullCounts)] : [])];
}

/** A struct nested like the columns, with another type for each leaf, or none. Parquet has no empty structs. */
function mirror(
  columns: readonly Field[],
  leafType: (type: DeltaType) => DeltaType | undefined,
): DeltaType | undefined {
  const fields = columns.flatMap(({ name, type }) => {
    const mirrored = type.kind === 'struct' ? mirror(type.fields, leafType) : leafType(type);
    return mirrored ? [field(name, mirrored)] : [];
  });
  return fields.length > 0 ? struct(fields) : undefined;
}

/** As Spark turns the struct into JSON, so that each bound means what its writer meant. Undefined if it says nothing. */
function toJson(value: Value, type: DeltaType): string | undefined {
  if (value === null) return undefined;
  switch (type.kind) {
    case 'struct': {
      const members = type.fields.flatMap((each, index) => {
        const json = toJson((value as Value[])[index], each.type);
        return json ? [`${JSON.stringify(each.name)}:${json}`] : [];
      });
      return members.length > 0 ? `{${members.join(',')}}` : undefined;
    }
    case 'float':
    case 'double':
      if (!Number.isFinite(value)) return `"${value}"`;
      if (Object.is(value, -0)) return '-0.0';
      return Math.abs(value as number) < 2 ** 53 ? String(value) : (value as number).toExponential();
    case 'decimal':
      return formatDecimal(value as bigint, type.scale);
    case 'date':
      return `"${formatDate(value as number)}"`;
    case 'timestamp':
    case 'timestamp_ntz':
      return `"${formatTimestamp(value as bigint).slice(0, -3)}${type.kind === 'timestamp' ? 'Z' : ''}"`;
    case 'string':
      return JSON.stringify(value);
    default:
      return String(value);
  }
}
