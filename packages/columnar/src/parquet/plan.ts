import {
  DeltaError,
  type DeltaType,
  entryType,
  type Field,
  formatType,
  isNested,
  UnsupportedFeatureError,
} from '@deltawright/schema';
import { reading } from './errors.ts';
import { childById, childNamed, type FileNode, type LeafNode, type StructNode } from './file-schema.ts';
import type { ParquetFooter } from './footer.ts';
import { type ColumnChunk, MAGIC, type SchemaElement } from './format.ts';
import { type LeafReading, physicalWidth } from './leaf-values.ts';
import type { Calendar } from './legacy-calendar.ts';
import { writeFooter } from './metadata-writer.ts';
import { type Shredding, variantReading } from './shredding.ts';

/** How to make one column of the table from the library's array. */
export type ColumnPlan =
  | { readonly shape: 'absent'; readonly type: DeltaType }
  | ({ readonly shape: 'leaf' } & LeafReading)
  | { readonly shape: 'variant'; readonly type: DeltaType; readonly parts: ColumnPlan; readonly shredding?: Shredding }
  | { readonly shape: 'list'; readonly type: DeltaType; readonly items: ColumnPlan }
  | { readonly shape: 'struct'; readonly type: DeltaType; readonly children: readonly ColumnPlan[] };

/** All that decoding some columns of one row group needs, as plain data. */
export interface ReadPlan {
  readonly fileName: string;
  readonly rowCount: number;
  /** The parts of the file to fetch, in order; `end` is exclusive. None if the file has none of the columns. */
  readonly ranges: readonly { readonly start: number; readonly end: number }[];
  /** A larger row group is decoded in slices of this many rows, to fit the library's memory. */
  readonly rowsPerCall: number;
  readonly names: readonly string[];
  readonly columns: readonly ColumnPlan[];
  /** Makes the fetched ranges a Parquet file of just the wanted leaves, in their bare physical types. */
  readonly footer: Uint8Array;
}

export interface ReadOptions {
  /** Finds each field that has a 'parquet.field.id' in its metadata by that, and not by its name. */
  readonly byId?: boolean;
}

type FindChild = (node: StructNode, field: Field) => FileNode | undefined;

/** Fetching this many unwanted bytes costs less than another request. */
const MAX_GAP_BYTES = 64 * 1024;
const MAX_FETCHED_BYTES = 2 ** 31 - 2 ** 20;
const DECODED_BYTES_PER_CALL = 256 * 2 ** 20;
const MAX_CALLS = 64;
const LZO = 3;

/** Names match ignoring case, at every depth. What the file lacks is read as null, and what is not asked for is not read. */
export function planRead(
  footer: ParquetFooter,
  rowGroup: number,
  fields: readonly Field[],
  { byId }: ReadOptions = {},
): ReadPlan {
  const { fileName, layout } = footer;
  const { rowCount, chunks } = layout.metadata.rowGroups[rowGroup];
  return reading(fileName, () => {
    if (byId && layout.metadata.schema.every((element) => element.fieldId === undefined)) {
      throw new RangeError('it has no field ids, by which the table finds its columns');
    }
    const find: FindChild = byId ? childById : (node, { name }) => childNamed(node, name);
    const projection = new Projection(layout.calendar, chunks, find);
    const columns = fields.map((each) => projection.add(find(layout.root, each), each.type, each.name));
    const { ranges, placed } = placeChunks(rowCount === 0 ? [] : projection.chunks);
    if (ranges.reduce((total, { start, end }) => total + end - start, 0) > MAX_FETCHED_BYTES) {
      throw new DeltaError(
        'DELTA_LIMIT_EXCEEDED',
        'one row group reaches 2 GiB. Read fewer columns, or rewrite it with smaller row groups',
      );
    }
    const decodedBytes = placed.reduce((total, chunk) => total + chunk.uncompressedSize + 8 * chunk.valueCount, 1);
    const schema = [{ name: 'file', childCount: countPresent(columns) }, ...projection.schema];
    return {
      fileName,
      rowCount,
      ranges,
      rowsPerCall: Math.ceil(rowCount / Math.min(Math.ceil(decodedBytes / DECODED_BYTES_PER_CALL), MAX_CALLS)),
      names: fields.map((each) => each.name),
      columns,
      footer:
        ranges.length === 0 ? new Uint8Array(0) : writeFooter({ schema, rowGroups: [{ rowCount, chunks: placed }] }),
    };
  });
}

function countPresent(plans: readonly ColumnPlan[]): number {
  return plans.filter((plan) => plan.shape !== 'absent').length;
}

/** Collects the schema and chunks of the smaller file. The library gives its arrays in this order. */
class Projection {
  readonly schema: SchemaElement[] = [];
  readonly chunks: ColumnChunk[] = [];
  readonly #calendar: Calendar;
  readonly #fileChunks: readonly ColumnChunk[];
  readonly #find: FindChild;

  constructor(calendar: Calendar, fileChunks: readonly ColumnChunk[], find: FindChild) {
    this.#find = find;
    this.#calendar = calendar;
    this.#fileChunks = fileChunks;
  }

  add(node: FileNode | undefined, type: DeltaType, path: string): ColumnPlan {
    if (!node || type.kind === 'void' || isBlank(node)) return { shape: 'absent', type };
    if (node.shape === 'struct' && type.kind === 'struct') {
      return this.#addStruct(node, type.fields, type, path, (each) => this.#find(node, each));
    }
    if (node.shape === 'struct' && type.kind === 'variant') {
      const { shredding, ...stored } = variantReading(node, path);
      return { shape: 'variant', type, parts: this.add(stored.node, stored.type, path), shredding };
    }
    if (node.shape === 'list' && type.kind === 'array') {
      this.#openList(node);
      const items = this.add(node.item, type.element, `${path}[]`);
      if (items.shape === 'absent') this.#addSmallest(node.item);
      return { shape: 'list', type, items };
    }
    if (node.shape === 'list' && node.item.shape === 'struct' && type.kind === 'map') {
      // Older writers named the key and value freely.
      const { item } = node;
      const entry = entryType(type);
      this.#openList(node);
      return {
        shape: 'list',
        type,
        items: this.#addStruct(item, entry.fields, entry, path, (_, index) => item.children[index]),
      };
    }
    if (node.shape !== 'leaf' || isNested(type) || type.kind === 'variant') {
      throw new RangeError(`its column ${path} is no ${formatType(type)}`);
    }
    this.#addLeaf(node);
    return { shape: 'leaf', leaf: node, type, path, calendar: this.#calendar };
  }

  #addStruct(
    node: StructNode,
    fields: readonly Field[],
    type: DeltaType,
    path: string,
    find: (field: Field, index: number) => FileNode | undefined,
  ): ColumnPlan {
    const group = { ...this.#element(node), childCount: 1 };
    this.schema.push(group);
    const children = fields.map((each, index) => this.add(find(each, index), each.type, `${path}.${each.name}`));
    if (countPresent(children) > 0) group.childCount = countPresent(children);
    else this.#addSmallest(this.#smallestChild(node));
    return { shape: 'struct', type, children };
  }

  /** Only a leaf can tell which structs are null and how long lists are, so one is read even if none is wanted. */
  #addSmallest(node: FileNode): void {
    if (node.shape === 'leaf') this.#addLeaf(node);
    else if (node.shape === 'list') {
      this.#openList(node);
      this.#addSmallest(node.item);
    } else {
      this.schema.push({ ...this.#element(node), childCount: 1 });
      this.#addSmallest(this.#smallestChild(node));
    }
  }

  #smallestChild({ children }: StructNode): FileNode {
    const sizes = children.map((child) => this.#smallestSize(child));
    return children[sizes.indexOf(sizes.reduce((least, size) => Math.min(least, size)))];
  }

  #smallestSize(node: FileNode): number {
    if (node.shape === 'leaf') return this.#fileChunks[node.index].size;
    if (node.shape === 'list') return this.#smallestSize(node.item);
    return node.children.reduce((least, child) => Math.min(least, this.#smallestSize(child)), Infinity);
  }

  #element(node: FileNode): SchemaElement {
    return { name: String(this.schema.length), repetition: node.optional ? 'optional' : 'required' };
  }

  #openList(node: FileNode): void {
    this.schema.push(
      { ...this.#element(node), childCount: 1, annotation: { kind: 'list' } },
      { name: 'list', repetition: 'repeated', childCount: 1 },
    );
  }

  #addLeaf(leaf: LeafNode): void {
    const chunk = this.#fileChunks[leaf.index];
    if (chunk.codec === LZO) {
      throw new UnsupportedFeatureError('lzo', 'it is compressed with LZO. Rewrite it with Snappy or Zstandard');
    }
    // The library would squeeze INT96 into 64-bit nanoseconds. As 12 plain bytes it is encoded alike, and stays whole.
    const physical = leaf.physical === 'INT96' ? 'FIXED_BYTES' : leaf.physical;
    this.schema.push({
      ...this.#element(leaf),
      physical,
      width: physical === 'FIXED_BYTES' ? physicalWidth(leaf) : undefined,
    });
    this.chunks.push({ ...chunk, physical, statistics: undefined });
  }
}

/** A column of the null type, or a group with no leaf. */
function isBlank(node: FileNode): boolean {
  return node.shape === 'leaf' ? node.annotation?.kind === 'null' : !hasLeaf(node);
}

function hasLeaf(node: FileNode): boolean {
  return node.shape === 'leaf' || (node.shape === 'list' ? hasLeaf(node.item) : node.children.some(hasLeaf));
}

/** Merges the chunks into ranges, and says where each lies once those are joined behind the magic. */
function placeChunks(chunks: readonly ColumnChunk[]): { ranges: ReadPlan['ranges']; placed: ColumnChunk[] } {
  const ranges: { start: number; end: number }[] = [];
  const placed = [...chunks];
  let rangeOffset = MAGIC.length;
  for (const index of [...chunks.keys()].sort((left, right) => chunks[left].start - chunks[right].start)) {
    const { start, size } = chunks[index];
    if (size === 0) throw new RangeError('a column has no pages');
    let range = ranges.at(-1);
    if (!range || start > range.end + MAX_GAP_BYTES) {
      if (range) rangeOffset += range.end - range.start;
      range = { start, end: start };
      ranges.push(range);
    }
    range.end = Math.max(range.end, start + size);
    placed[index] = { ...chunks[index], start: rangeOffset + start - range.start };
  }
  return { ranges, placed };
}
