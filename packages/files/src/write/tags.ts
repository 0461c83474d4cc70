/** Consecutive rows, with their tags if they have any. */
export interface TaggedRows {
  readonly length: number;
  readonly tags?: Int32Array;
}

/** Undefined if no row has a tag. Otherwise -1 for those that have none. */
export function joinTags(parts: readonly TaggedRows[]): Int32Array | undefined {
  if (!parts.some(({ tags }) => tags)) return undefined;
  const joined = new Int32Array(parts.reduce((total, { length }) => total + length, 0)).fill(-1);
  let end = 0;
  for (const { length, tags } of parts) {
    if (tags) joined.set(tags, end);
    end += length;
  }
  return joined;
}

export function takeTags(tags: Int32Array, rows: Uint32Array): Int32Array {
  const taken = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = tags[rows[i]];
  return taken;
}
