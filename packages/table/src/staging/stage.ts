import type { RowSource } from '@deltawright/columnar';
import { type CommitOptions, WriteContext } from '@deltawright/rebase';
import type { Handle } from '../handle.ts';
import { insertRules, UploadedRows } from '../operations/uploaded-rows.ts';
import type { SourceOptions } from '../options.ts';
import { Source } from '../source.ts';
import { formatManifest, manifestPath } from './manifest.ts';
import type { Receipt } from './receipt.ts';

/** The options of a write that do not concern its commit. */
export interface StageOptions extends SourceOptions, Pick<CommitOptions, 'signal' | 'onEvent'> {}

/** Uploads rows as an append would, and records the files in a manifest in place of a commit. */
export async function stage(handle: Handle, rows: RowSource, options: StageOptions): Promise<Receipt> {
  const context = new WriteContext(handle, options);
  const nowMs = context.now();
  const source = new Source(rows, options, (snapshot) => insertRules(snapshot, nowMs));
  const id = handle.runtime.uuid();
  try {
    const snapshot = await handle.snapshotToWrite(options.signal);
    const fixed = await (await UploadedRows.from(context, snapshot, source, nowMs)).filesFor(snapshot);
    await handle.store
      .put(manifestPath(id), formatManifest({ snapshot, ...fixed }), context.request)
      .catch(async (error) => {
        await handle.files.discard([manifestPath(id)]);
        throw error;
      });
    const { files } = fixed;
    context.keep(files.map(({ file }) => ({ add: file })));
    return {
      id,
      tableId: snapshot.metadata.id,
      rows: files.reduce((total, { rowCount }) => total + rowCount, 0),
      files: files.length,
      bytes: files.reduce((total, { file }) => total + file.size, 0),
    };
  } finally {
    source.closeIfUnread();
    await context.discardUploads();
  }
}
