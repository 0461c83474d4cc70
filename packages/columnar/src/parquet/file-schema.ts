import type { Field } from '@deltawright/schema';
import { type Annotation, fieldIdOf, type PhysicalType, type SchemaElement } from './format.ts';

interface NodeBase {
  readonly name: string;
  readonly optional: boolean;
  readonly fieldId?: number;
}

export interface LeafNode extends NodeBase {
  readonly shape: 'leaf';
  /** Which column chunk of a row group holds it. */
  readonly index: number;
  readonly physical: PhysicalType;
  readonly width?: number;
  readonly annotation?: Annotation;
}

export interface StructNode extends NodeBase {
  readonly shape: 'struct';
  readonly children: readonly FileNode[];
}

/** A list, or a map as a list of key-value structs. */
interface ListNode extends NodeBase {
  readonly shape: 'list';
  readonly item: FileNode;
}

/** A file's schema with every historical layout of lists and maps brought to one. Levels are unchanged by that. */
export type FileNode = LeafNode | StructNode | ListNode;

/** A list takes two levels, so this is well above the deepest Delta type. */
const MAX_SCHEMA_DEPTH = 256;

interface Tree {
  readonly element: SchemaElement;
  readonly children: readonly Tree[];
  readonly leafIndex: number;
}

export function readFileSchema(schema: readonly SchemaElement[]): { root: StructNode; leafCount: number } {
  let next = 0;
  let leafCount = 0;
  const grow = (depth: number): Tree => {
    const element = schema[next++];
    if (!element || depth > MAX_SCHEMA_DEPTH) throw new RangeError('its schema is cut short or nested too deeply');
    const children: Tree[] = [];
    while (children.length < (element.childCount ?? 0)) children.push(grow(depth + 1));
    return { element, children, leafIndex: depth > 0 && children.length === 0 && element.physical ? leafCount++ : -1 };
  };
  const root = structOf(grow(0), false);
  return { root, leafCount };
}

function fieldOf(tree: Tree): FileNode {
  const { name, repetition, fieldId } = tree.element;
  if (repetition !== 'repeated') return { ...contentOf(tree, repetition === 'optional'), fieldId };
  return { shape: 'list', name, fieldId, optional: false, item: contentOf(tree, false) };
}

function structOf({ element, children }: Tree, optional: boolean): StructNode {
  return { shape: 'struct', name: element.name, optional, children: children.map(fieldOf) };
}

/** Follows the backward-compatibility rules of Parquet's LogicalTypes.md. */
function contentOf(tree: Tree, optional: boolean): FileNode {
  const { name, physical, width, annotation } = tree.element;
  if (physical && tree.leafIndex >= 0) {
    return { shape: 'leaf', name, optional, index: tree.leafIndex, physical, width, annotation };
  }
  const [repeated] = tree.children;
  if (tree.children.length === 1 && repeated.element.repetition === 'repeated') {
    if (annotation?.kind === 'map' && repeated.children.length > 0) {
      return { shape: 'list', name, optional, item: structOf(repeated, false) };
    }
    if (annotation?.kind === 'list') {
      const [only] = repeated.children;
      const isItself =
        repeated.children.length !== 1 ||
        only.element.repetition === 'repeated' ||
        repeated.element.name === 'array' ||
        repeated.element.name === `${name}_tuple`;
      return { shape: 'list', name, optional, item: isItself ? contentOf(repeated, false) : fieldOf(only) };
    }
  }
  return structOf(tree, optional);
}

const foldedNames = new WeakMap<StructNode, Map<string, FileNode[]>>();

/** The field of that name, ignoring case unless the file has it in several spellings. */
export function childNamed(node: StructNode, name: string): FileNode | undefined {
  let byName = foldedNames.get(node);
  if (!byName) {
    byName = new Map();
    for (const child of node.children) {
      const folded = child.name.toLowerCase();
      byName.set(folded, [...(byName.get(folded) ?? []), child]);
    }
    foldedNames.set(node, byName);
  }
  const spellings = byName.get(name.toLowerCase());
  if (!spellings || spellings.length === 1) return spellings?.[0];
  const exact = spellings.find((child) => child.name === name);
  if (!exact) throw new RangeError(`several of its columns could be ${name}`);
  return exact;
}

const childrenById = new WeakMap<StructNode, Map<number | undefined, FileNode[]>>();

/** The field with the same Parquet field id, whatever its name. One that has no id is found by its name. */
export function childById(node: StructNode, field: Field): FileNode | undefined {
  const id = fieldIdOf(field);
  if (id === undefined) return childNamed(node, field.name);
  let byId = childrenById.get(node);
  if (!byId) {
    byId = new Map();
    for (const child of node.children) byId.set(child.fieldId, [...(byId.get(child.fieldId) ?? []), child]);
    childrenById.set(node, byId);
  }
  const [found, twin] = byId.get(id) ?? [];
  if (twin) throw new RangeError(`several of its columns have the field id ${id}`);
  return found;
}
