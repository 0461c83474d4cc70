import {
  type AddFile,
  type Commit,
  isIdentityAdvance,
  pathKey,
  type RemoveFile,
  type Snapshot,
  vectorId,
} from '@deltawright/core';

/** A data file that joined the table, left it, or got another deletion vector. */
export interface FileChange {
  readonly key: string;
  readonly before?: AddFile;
  readonly after?: AddFile;
}

/** The commits that a write has lost to since it last looked, and their net effect. */
export class Winners {
  readonly before: Snapshot;
  readonly after: Snapshot;
  readonly commits: readonly Commit[];
  #changes?: FileChange[];

  constructor(before: Snapshot, after: Snapshot, commits: readonly Commit[]) {
    this.before = before;
    this.after = after;
    this.commits = commits;
  }

  get changes(): readonly FileChange[] {
    if (!this.#changes) {
      const keys = new Set(this.commits.flatMap((commit) => fileActions(commit).map(pathKey)));
      this.#changes = Array.from(keys, (key) => ({
        key,
        before: this.before.files.get(key),
        after: this.after.files.get(key),
      })).filter(({ before, after }) => (before && after ? vectorId(before) !== vectorId(after) : (before ?? after)));
    }
    return this.#changes;
  }

  get protocolChange(): Commit | undefined {
    return this.commits.find((commit) => commit.actions.some((action) => 'protocol' in action));
  }

  /** The winner that changed the metadata, unless only identity marks have moved. */
  get redefinition(): Commit | undefined {
    const winner = this.commits.find((commit) => commit.actions.some((action) => 'metaData' in action));
    return winner && !isIdentityAdvance(this.before.metadata, this.after.metadata) ? winner : undefined;
  }

  /** Whether any winner may have acted on rows that it read. No write can be ordered before such a commit. */
  get hasBarrier(): boolean {
    return this.commits.some(isBarrier);
  }

  /** The files that blind appends added after the last barrier, whether or not they have been compacted since. */
  get trailingAppends(): AddFile[] {
    return this.commits
      .slice(this.commits.findLastIndex(isBarrier) + 1)
      .flatMap((commit) => addedFiles(commit).filter((file) => file.dataChange));
  }

  /** The winner to name in a conflict over this file. */
  responsibleFor(file: AddFile): Commit {
    const key = pathKey(file);
    const touches = (commit: Commit) => fileActions(commit).some((each) => pathKey(each) === key);
    const changers = this.commits.filter(changesData);
    return changers.find(touches) ?? changers.at(-1) ?? this.commits.find(touches) ?? this.commits[0];
  }
}

export function addedFiles(commit: Commit): AddFile[] {
  return commit.actions.flatMap((action) => ('add' in action ? [action.add] : []));
}

function fileActions(commit: Commit): (AddFile | RemoveFile)[] {
  return [...addedFiles(commit), ...commit.actions.flatMap((action) => ('remove' in action ? [action.remove] : []))];
}

export function changesData(commit: Commit): boolean {
  return fileActions(commit).some((file) => file.dataChange !== false);
}

export function isBlindAppend(commit: Commit): boolean {
  return commit.info?.isBlindAppend === true && !commit.actions.some((action) => 'remove' in action);
}

/** A commit that only records a txn is one too: that it changed no row may be due to the rows that it read. */
function isBarrier(commit: Commit): boolean {
  return !isBlindAppend(commit) && (changesData(commit) || commit.actions.some((action) => 'txn' in action));
}
