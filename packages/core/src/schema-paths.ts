import {
  DeltaError,
  type DeltaType,
  type Field,
  findField,
  formatType,
  quoteName,
  type StructType,
  struct,
  suggestNames,
} from '@deltawright/schema';

export type Path = readonly string[];

export function formatPath(path: Path): string {
  return path.map(quoteName).join('.');
}

/** Without regard to case, like all column names. */
export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.every((name, index) => name.toLowerCase() === path[index]?.toLowerCase());
}

/** The column and the struct fields that the path goes through, or undefined if it leads nowhere. */
export function fieldsAlong(columns: readonly Field[], path: Path): Field[] | undefined {
  const along: Field[] = [];
  let siblings = columns;
  for (const name of path) {
    const found = findField(siblings, name);
    if (!found) return undefined;
    along.push(found);
    siblings = found.type.kind === 'struct' ? found.type.fields : [];
  }
  return along;
}

/** Changes every field at any depth, each before the fields inside it. */
export function mapFields<Type extends DeltaType>(type: Type, change: (field: Field) => Field): Type;
export function mapFields(type: DeltaType, change: (field: Field) => Field): DeltaType {
  if (type.kind === 'array') return { ...type, element: mapFields(type.element, change) };
  if (type.kind === 'map') return { ...type, key: mapFields(type.key, change), value: mapFields(type.value, change) };
  if (type.kind !== 'struct') return type;
  return struct(
    type.fields.map((each) => {
      const changed = change(each);
      return { ...changed, type: mapFields(changed.type, change) };
    }),
  );
}

export function withMetadata(field: Field, more: Field['metadata']): Field {
  return { ...field, metadata: { ...field.metadata, ...more } };
}

export function withoutMetadata(field: Field, isDropped: (key: string) => boolean): Field {
  return { ...field, metadata: Object.fromEntries(Object.entries(field.metadata).filter(([key]) => !isDropped(key))) };
}

/** A place in a schema. As in Spark, `element`, `key` and `value` lead into arrays and maps. */
export interface Place {
  readonly type: DeltaType;
  /** The last field on the way, and the steps into arrays and maps after it. The schema itself has none. */
  readonly field?: Field;
  readonly inside: Path;
  /** The whole schema, with another type here. */
  readonly replace: (type: DeltaType) => StructType;
}

export function findPlace(schema: StructType, path: Path): Place {
  let place: Place = { type: schema, inside: [], replace: (type) => type as StructType };
  for (const [index, name] of path.entries()) {
    const next = stepInto(place, name);
    if (!next) {
      const { type } = place;
      const hint =
        type.kind === 'struct'
          ? suggestNames(
              name,
              type.fields.map((each) => each.name),
            )
          : `${formatPath(path.slice(0, index))} is ${formatType(type)}; element, key and value lead into arrays and maps.`;
      throw invalidSchema(`There is no column ${formatPath(path.slice(0, index + 1))}. ${hint}`);
    }
    place = next;
  }
  return place;
}

/** The type of a struct's field, or of the `element`, `key` or `value` of an array or a map. */
export function partNamed(type: DeltaType, name: string): DeltaType | undefined {
  if (type.kind === 'struct') return findField(type.fields, name)?.type;
  const step = name.toLowerCase();
  if (type.kind === 'array' && step === 'element') return type.element;
  return type.kind === 'map' && (step === 'key' || step === 'value') ? type[step] : undefined;
}

function stepInto({ type, field, inside, replace }: Place, name: string): Place | undefined {
  if (type.kind === 'struct') {
    const found = findField(type.fields, name);
    const swap = (inner: DeltaType) => type.fields.map((each) => (each === found ? { ...each, type: inner } : each));
    return found && { type: found.type, field: found, inside: [], replace: (inner) => replace(struct(swap(inner))) };
  }
  const step = name.toLowerCase();
  const inner = partNamed(type, name);
  return (
    inner && {
      type: inner,
      field,
      inside: [...inside, step],
      replace: (changed) => replace({ ...type, [step]: changed }),
    }
  );
}

/** The schema with the field at the path changed into none, or one. */
export function replaceField(schema: StructType, path: Path, change: (field: Field) => Field[]): StructType {
  const { field } = findPlace(schema, path);
  const { type, replace } = findPlace(schema, path.slice(0, -1));
  if (type.kind !== 'struct') {
    throw invalidSchema(`${formatPath(path)} is part of an array or a map. Name a column, or a field of a struct.`);
  }
  return replace(struct(type.fields.flatMap((each) => (each === field ? change(each) : [each]))));
}

export function invalidSchema(message: string): DeltaError {
  return new DeltaError('DELTA_INVALID_SCHEMA', message);
}
