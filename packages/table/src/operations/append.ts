import type { RowSource } from '@deltawright/columnar';
import { blindAppend, NO_ROWS } from '@deltawright/rebase';
import type { SourceOptions } from '../options.ts';
import { countRows, type Folding, type WriteRequest } from '../request.ts';
import { type BatchSource, batchSource, Source } from '../source.ts';
import { UploadedRows } from './uploaded-rows.ts';

const FOLDING: Folding = {
  key: 'append',
  fold: (parts) => ({
    request: { load: loadAppend(batchSource(parts.flat())) },
    counts: () => parts.map((batches) => ({ ...NO_ROWS, rowsInserted: countRows(batches) })),
  }),
};

export function appendRequest(rows: RowSource, options: SourceOptions | undefined): WriteRequest {
  const source = new Source(rows, options, () => ({ extraFields: 'refuse', omitted: 'null' }));
  return { source, isBlind: true, folding: FOLDING, load: loadAppend(source) };
}

function loadAppend(source: BatchSource): WriteRequest['load'] {
  return async (context, start) => {
    const uploaded = await UploadedRows.from(context, start, source);
    return {
      prepare: async (snapshot) => blindAppend(await uploaded.filesFor(snapshot)),
      describe: ({ rowsInserted }) => ({
        operation: 'WRITE',
        parameters: { mode: 'Append' },
        metrics: { numOutputRows: rowsInserted },
      }),
    };
  };
}
