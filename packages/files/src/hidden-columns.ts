// These two hold a NUL, so they are no real column's name.

/** A row's stable id, as a long. Null if it has none: tracking is off, or its file is not committed yet. */
export const ROW_ID = '\0row id';
/** The version that last inserted or updated a row, as a long. Null as for `ROW_ID`. */
export const ROW_COMMIT_VERSION = '\0row commit version';
/** In a change file: `insert`, `delete`, `update_preimage` or `update_postimage`. */
export const CHANGE_TYPE = '_change_type';

export const TRACKING_COLUMNS: readonly string[] = [ROW_ID, ROW_COMMIT_VERSION];
