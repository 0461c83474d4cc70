// A manifest lists the files of one receipt, in the form of a commit file. It stays in the table's store, so that a
// receipt carries no path or statistic that `publish` would have to believe. Vacuum deletes it as it does any orphan.
import { formatCommit, parseCommit, physicalRowCount, Snapshot } from '@deltawright/core';
import type { FixedFiles } from '@deltawright/rebase';
import { DeltaError } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';

export interface Manifest extends FixedFiles {
  /** Has the definition that the files were written under. */
  readonly snapshot: Snapshot;
}

export function manifestPath(id: string): string {
  return `staged-${id}.json`;
}

export function formatManifest({ snapshot, files, startedMs }: Manifest): Uint8Array {
  return formatCommit([
    { commitInfo: { timestamp: startedMs } },
    { protocol: snapshot.protocol },
    { metaData: snapshot.metadata },
    ...files.map(({ file }) => ({ add: file })),
  ]);
}

export async function readManifest(store: ObjectStore, id: string, request: RequestOptions): Promise<Manifest> {
  const path = manifestPath(id);
  const url = `${store.url}/${path}`;
  const present = (count: number | undefined) => {
    if (count !== undefined) return count;
    throw new DeltaError('DELTA_CORRUPT_TABLE', `${url} is damaged. Stage its rows again.`);
  };
  const { actions, info } = parseCommit(await store.get(path, request), 0, url);
  const snapshot = Snapshot.fromActions(0, actions);
  const files = Array.from(snapshot.files.values(), (file) => ({ file, rowCount: present(physicalRowCount(file)) }));
  return { snapshot, files, startedMs: present(info?.timestamp) };
}
