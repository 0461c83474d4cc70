import { ROW_COMMIT_VERSION, ROW_ID } from '@deltawright/files';
import type { Row } from './model.ts';

/** A row that the product returned, in the model's terms. Its note is one column under either of two names. */
export function modelRow(row: any): Row {
  const { k, p, v, w, extra, note, remark, id, [ROW_ID]: rowId, [ROW_COMMIT_VERSION]: committedIn } = row;
  return {
    k,
    p,
    v,
    w,
    extra: typeof extra === 'bigint' ? Number(extra) : undefined,
    note: note ?? remark,
    id,
    rowId,
    committedIn: committedIn === undefined ? undefined : Number(committedIn),
  };
}
