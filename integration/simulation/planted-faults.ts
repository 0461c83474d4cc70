/** An edit to the product's source, made only in the simulation's bundle. The text must occur exactly once. */
export interface PlantedFault {
  /** Under `packages/`. */
  readonly file: string;
  readonly text: string;
  readonly becomes: string;
  /** A name from the totals. The test tries the fault on the seeds in which that happened. */
  readonly needs: string;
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
    needs: 'rebases that redid rows',
    symptom: WRONG_ROWS,
  },
  'own-commit-unrecognised': {
    file: 'log/src/conditional-put.ts',
    text: 'Buffer.compare(stored, bytes) === 0',
    becomes: 'false',
    needs: 'commits made despite: lose reply',
    symptom: /was deleted, but|must not be there|^No serial order explains|adds \S+ twice/,
  },
  'early-append-skipped': {
    file: 'rebase/src/winners.ts',
    text: '.slice(this.commits.findLastIndex(isBarrier) + 1)',
    becomes: '.filter(isBlindAppend)',
    needs: 'rebases that redid rows',
    symptom: WRONG_ROWS,
  },
  'stale-vector-reused': {
    file: 'rebase/src/rows/staging.ts',
    text: 'const { file } = hits;',
    becomes:
      'const { file } = hits; const seen = ((this as any).seen ??= new Map());' +
      'const old = seen.get(file.path) ?? file; seen.set(file.path, old);' +
      'const files = { deletedRows: () => this.#context.files.deletedRows(old), rowCount: () => this.#context.files.rowCount(file) };',
    needs: 'rebases',
    symptom: WRONG_ROWS,
  },
  'hidden-append-never-revealed': {
    file: 'rebase/src/rows/netting.ts',
    text: 'winners.hasBarrier ? earlierHidden : new Map()',
    becomes: 'new Map()',
    needs: 'hidden appends revealed by a later commit',
    symptom: WRONG_ROWS,
  },
  'deletes-not-carried': {
    file: 'rebase/src/rearrangement.ts',
    text: '{ ...bin, current, deleted }',
    becomes: '{ ...bin, current }',
    needs: 'rearrangements that carried deletes over',
    symptom: WRONG_ROWS,
  },
  'marks-unchecked-after-a-race': {
    file: 'rebase/src/commit-loop.ts',
    text: 'if (this.#isDuplicate(commits)) {',
    becomes: 'if (false) {',
    needs: 'skipped: duplicate',
    symptom: WRONG_ROWS,
  },
  'files-of-unknown-commit-deleted': {
    file: 'rebase/src/commit-loop.ts',
    text: "hasCode(error, 'DELTA_COMMIT_OUTCOME_UNKNOWN')",
    becomes: 'false',
    needs: 'writes that landed with an unknown outcome',
    symptom: LOST_FILE,
  },
  'stale-feed-reused': {
    file: 'rebase/src/rows/change-feed.ts',
    text: 'earlier?.from.size === from.size && [...from].every((entry) => earlier.from.has(entry))',
    becomes: 'earlier',
    needs: 'change feeds of writes that redid rows',
    symptom: /the change feed/,
  },
  'row-ids-not-copied': {
    file: 'rebase/src/rows/stored-columns.ts',
    text: '[...names, ROW_ID, ROW_COMMIT_VERSION]',
    becomes: 'names',
    needs: 'seeds with rowTracking',
    symptom: WRONG_ROWS,
  },
};
