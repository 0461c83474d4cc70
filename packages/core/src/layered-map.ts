/** Marks a key of the base that the layer above has deleted. */
const DELETED = null;

/**
 * An immutable map that shares a large base with its predecessors and holds its own changes in a small layer.
 * A small change costs about the square root of the size, amortised, where a copy would cost all of it.
 */
export class LayeredMap<Item extends object> implements ReadonlyMap<string, Item> {
  readonly #base: ReadonlyMap<string, Item>;
  readonly #layer: ReadonlyMap<string, Item | typeof DELETED>;
  readonly size: number;

  constructor(
    base: ReadonlyMap<string, Item> = new Map(),
    layer: ReadonlyMap<string, Item | typeof DELETED> = new Map(),
    size = base.size,
  ) {
    this.#base = base;
    this.#layer = layer;
    this.size = size;
  }

  /** This map with the given keys set, or deleted where the value is null. */
  with(changes: ReadonlyMap<string, Item | typeof DELETED>): LayeredMap<Item> {
    if (changes.size === 0) return this;
    if (this.#layer.size + changes.size > 4 * Math.sqrt(this.#base.size)) {
      const merged = new Map(this.#base);
      for (const layer of [this.#layer, changes]) {
        for (const [key, item] of layer) {
          if (item === DELETED) merged.delete(key);
          else merged.set(key, item);
        }
      }
      return new LayeredMap(merged);
    }
    const layer = new Map(this.#layer);
    let size = this.size;
    for (const [key, item] of changes) {
      size += Number(item !== DELETED) - Number(this.has(key));
      if (item === DELETED && !this.#base.has(key)) layer.delete(key);
      else layer.set(key, item);
    }
    return new LayeredMap(this.#base, layer, size);
  }

  get(key: string): Item | undefined {
    const changed = this.#layer.get(key);
    return changed === undefined ? this.#base.get(key) : (changed ?? undefined);
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  *entries(): MapIterator<[string, Item]> {
    for (const entry of this.#base) {
      const changed = this.#layer.get(entry[0]);
      if (changed === undefined) yield entry;
      else if (changed !== DELETED) yield [entry[0], changed];
    }
    for (const [key, item] of this.#layer) if (item !== DELETED && !this.#base.has(key)) yield [key, item];
  }

  *keys(): MapIterator<string> {
    for (const [key] of this.entries()) yield key;
  }

  *values(): MapIterator<Item> {
    for (const [, item] of this.entries()) yield item;
  }

  forEach(visit: (item: Item, key: string, map: ReadonlyMap<string, Item>) => void, thisArg?: unknown): void {
    for (const [key, item] of this.entries()) visit.call(thisArg, item, key, this);
  }

  [Symbol.iterator](): MapIterator<[string, Item]> {
    return this.entries();
  }
}
