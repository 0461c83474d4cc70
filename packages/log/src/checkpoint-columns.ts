import { type Batch, columnFromValues, nullColumn } from '@deltawright/columnar';
import { type Action, type AddFile, partitionValuesOf, physicalField, type Snapshot } from '@deltawright/core';
import { type Field, field, type StructType, struct, type Value } from '@deltawright/schema';
import { ACTION_FIELDS, toColumnValue } from './checkpoint-schema.ts';
import { parsedStatistics } from './parsed-statistics.ts';

/** One field of the `add` column. */
interface AddField {
  readonly field: Field;
  read(add: AddFile): Value;
}

/** The columns of this table's checkpoints, and how actions fill them. */
export function checkpointColumns(snapshot: Snapshot): { fields: Field[]; toBatch(actions: readonly Action[]): Batch } {
  const addFields = addFieldsOf(snapshot);
  const addColumn = field('add', struct(addFields.map((each) => each.field)));
  const fields = ACTION_FIELDS.map((each) => (each.name === 'add' ? addColumn : each));
  const valueIn = ({ name, type }: Field, action: Action): Value =>
    name === 'add' && 'add' in action
      ? addFields.map(({ read }) => read(action.add))
      : toColumnValue((action as Record<string, unknown>)[name], type);
  const toBatch = (actions: readonly Action[]) => {
    const columns = fields.map((each) => {
      if (!actions.some((action) => each.name in action))
        return [each.name, nullColumn(each.type, actions.length)] as const;
      const values = actions.map((action) => valueIn(each, action));
      return [each.name, columnFromValues(each.type, values)] as const;
    });
    return { length: actions.length, columns: new Map(columns) };
  };
  return { fields, toBatch };
}

function addFieldsOf(snapshot: Snapshot): AddField[] {
  const setting = (name: string) => snapshot.metadata.configuration[`delta.checkpoint.${name}`]?.toLowerCase();
  const { fields } = (ACTION_FIELDS.find(({ name }) => name === 'add') as Field).type as StructType;
  const plain = fields.map((each): AddField => {
    return { field: each, read: (add) => toColumnValue(add[each.name as keyof AddFile], each.type) };
  });
  // Without the struct the JSON stays, whatever the table asks: deletion vectors and row ids need the row counts.
  if (setting('writeStatsAsStruct') !== 'true') return plain;

  const kept = setting('writeStatsAsJson') === 'false' ? plain.filter((each) => each.field.name !== 'stats') : plain;
  const statistics = parsedStatistics(snapshot);
  const typed: AddField[] = [{ field: field('stats_parsed', statistics.type), read: statistics.read }];
  const partition = snapshot.partitionFields.map((each) => field(physicalField(snapshot, each).name, each.type));
  if (partition.length > 0) {
    typed.push({
      field: field('partitionValues_parsed', struct(partition)),
      read: (add) => partitionValuesOf(add, snapshot),
    });
  }
  return [...kept, ...typed];
}
