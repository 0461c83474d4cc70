/** An edit to the product's source, made only in the simulation's bundle. The text must occur exactly once. */
export interface PlantedFault {
  /** Under `packages/`. */
  readonly file: string;
  readonly text: string;
  readonly becomes: string;
  /** What the checker must say. It tells a caught fault from an edit that merely broke the code. */
  readonly symptom: RegExp;
}

const WRONG_ROWS = /^No serial order explains|reported no change/;
const LOST_FILE = /was deleted, but|which is not in the store/;

export const PLANTED_FAULTS: Record<string, PlantedFault> = {
  'arrived-rows-untested': {
    file: 'rebase/src/rows/netting.ts',
    text: 'arrived: [...inNewFiles, ...inOldFiles]',
    becomes: 'arrived: []',
    symptom: WRONG_ROWS,
  },
  'own-commit-unrecognised': {
    file: 'log/src/conditional-put.ts',
    text: 'Buffer.compare(stored, bytes) === 0',
    becomes: 'false',
    symptom: /was deleted, but|must not be there|^No serial order explains/,
  },
  'early-append-skipped': {
    file: 'rebase/src/winners.ts',
    text: '.slice(this.commits.findLastIndex(isBarrier) + 1)',
    becomes: '.filter(isBlindAppend)',
    symptom: WRONG_ROWS,
  },
  'stale-vector-reused': {
    file: 'rebase/src/rows/staging.ts',
    text: 'const { file } = hits;',
    becomes:
      'const { file } = hits; const seen = ((this as any).seen ??= new Map());' +
      'const old = seen.get(file.path) ?? file; seen.set(file.path, old);' +
      'const files = { deletedRows: () => this.#context.files.deletedRows(old), rowCount: () => this.#context.files.rowCount(file) };',
    symptom: WRONG_ROWS,
  },
  'hidden-append-never-revealed': {
    file: 'rebase/src/rows/netting.ts',
    text: 'winners.hasBarrier ? earlierHidden : new Map()',
    becomes: 'new Map()',
    symptom: WRONG_ROWS,
  },
  'deletes-not-carried': {
    file: 'rebase/src/rearrangement.ts',
    text: '{ ...bin, current, deleted }',
    becomes: '{ ...bin, current }',
    symptom: WRONG_ROWS,
  },
  'marks-unchecked-after-a-race': {
    file: 'rebase/src/commit-loop.ts',
    text: 'if (this.#isDuplicate(commits)) {',
    becomes: 'if (false) {',
    symptom: WRONG_ROWS,
  },
  'files-of-unknown-commit-deleted': {
    file: 'rebase/src/commit-loop.ts',
    text: "hasCode(error, 'DELTA_COMMIT_OUTCOME_UNKNOWN')",
    becomes: 'false',
    symptom: LOST_FILE,
  },
  'stale-feed-reused': {
    file: 'rebase/src/rows/change-feed.ts',
    text: 'earlier?.from.size === from.size && [...from].every((entry) => earlier.from.has(entry))',
    becomes: 'earlier',
    symptom: /the change feed/,
  },
  'row-ids-not-copied': {
    file: 'rebase/src/rows/stored-columns.ts',
    text: '[...names, ROW_ID, ROW_COMMIT_VERSION]',
    becomes: 'names',
    symptom: WRONG_ROWS,
  },
};
