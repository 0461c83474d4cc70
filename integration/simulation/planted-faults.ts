/** An edit to the product's source, made only in the simulation's bundle. The text must occur exactly once. */
export interface PlantedFault {
  /** Under `packages/`. */
  readonly file: string;
  readonly text: string;
  readonly becomes: string;
}

export const PLANTED_FAULTS: Record<string, PlantedFault> = {
  'arrived-rows-untested': {
    file: 'rebase/src/rows/netting.ts',
    text: 'arrived: [...inNewFiles, ...inOldFiles]',
    becomes: 'arrived: []',
  },
  'own-commit-unrecognised': {
    file: 'log/src/conditional-put.ts',
    text: 'Buffer.compare(stored, bytes) === 0',
    becomes: 'false',
  },
  'early-append-skipped': {
    file: 'rebase/src/winners.ts',
    text: '.slice(this.commits.findLastIndex(isBarrier) + 1)',
    becomes: '.filter(isBlindAppend)',
  },
  'stale-vector-reused': {
    file: 'rebase/src/rows/staging.ts',
    text: 'const { file } = hits;',
    becomes:
      'const { file } = hits; const seen = ((this as any).seen ??= new Map());' +
      'const old = seen.get(file.path) ?? file; seen.set(file.path, old);' +
      'const files = { deletedRows: () => this.#context.files.deletedRows(old), rowCount: () => this.#context.files.rowCount(file) };',
  },
  'hidden-append-never-revealed': {
    file: 'rebase/src/rows/netting.ts',
    text: 'winners.hasBarrier ? earlierHidden : new Map()',
    becomes: 'new Map()',
  },
  'deletes-not-carried': {
    file: 'rebase/src/rearrangement.ts',
    text: 'return { ...bin, current, deleted };',
    becomes: 'return { ...bin, current };',
  },
  'marks-unchecked-after-a-race': {
    file: 'rebase/src/commit-loop.ts',
    text: 'if (this.#isDuplicate(commits)) {',
    becomes: 'if (false) {',
  },
  'files-of-unknown-commit-deleted': {
    file: 'rebase/src/commit-loop.ts',
    text: "hasCode(error, 'DELTA_COMMIT_OUTCOME_UNKNOWN')",
    becomes: 'false',
  },
};
