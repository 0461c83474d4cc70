import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { deltaRs, PYTHON, ROOT } from '../../support/index.ts';
import { changes, type Rows, sequence } from '../data.ts';
import { fileOf } from '../inputs.ts';
import { launch, script } from '../runner.ts';
import { copyOf } from '../tables.ts';
import type { Launch, Scaled, Workload } from '../workload.ts';
import type { CommonTables } from './common-tables.ts';

const COMMAND = [process.execPath, join(ROOT, 'dist/bin.mjs')];
const RECEIPTS = 16;

function loadCsv(rows: Rows, key?: string): Launch {
  return async (engine, { url }) => {
    const file = await fileOf(rows, 'csv');
    if (engine !== 'deltawright') return [PYTHON, script('load_csv.py'), url, file, ...(key ? [key] : [])];
    return [...COMMAND, ...(key ? ['upsert', url, file, '--on', key] : ['append', url, file])];
  };
}

/** The command, the stream and staging. */
export function loading(scaled: Scaled, { empty, medium }: CommonTables): Workload[] {
  return [
    {
      name: 'csv',
      title: 'The command appends a CSV of 2 million rows',
      table: empty,
      work: loadCsv(sequence(medium.rows)),
      goal: 1,
    },
    {
      name: 'csv-upsert',
      title: 'The command upserts a CSV of 20,000 rows into 2 million',
      table: medium,
      work: loadCsv(changes(scaled(20_000), medium.rows), 'id'),
    },
    {
      name: 'writer',
      title: 'Stream 500,000 row objects through writer()',
      table: empty,
      work: [{ op: 'writer', rows: sequence(scaled(500_000)), asObjects: true }],
    },
    {
      name: 'writer-upsert',
      title: 'Stream 300,000 upserts through writer() into 2 million rows',
      table: medium,
      work: [{ op: 'writer', rows: changes(scaled(300_000), medium.rows), asObjects: true, on: ['id'] }],
    },
    {
      name: 'stage',
      title: 'Stage 16 batches of 10,000 rows and publish them, against one append',
      table: empty,
      store: 'minio',
      work: [{ op: 'stage', rows: sequence(RECEIPTS * scaled(10_000)), receipts: RECEIPTS }],
    },
    {
      name: 'csv-5gb',
      title: 'The command appends 5 GB of CSV from a pipe',
      async conduct(store) {
        const file = await fileOf(sequence(medium.rows), 'csv');
        const { size } = statSync(file);
        const times = Math.ceil(scaled(5e9) / size);
        const { direct, timed } = await copyOf('deltawright', empty, store);
        const feeder = [process.execPath, script('repeat-csv.mjs'), file, `${times}`];
        const { seconds, peakBytes } = await launch(
          [...COMMAND, 'append', timed.url, '-', '--format', 'csv'],
          timed.env,
          feeder,
        );
        assert.deepEqual(await deltaRs.query(direct, 'SELECT count(*) AS n FROM t'), [
          { n: BigInt(times * medium.rows) },
        ]);
        return [
          { label: 'Input', value: (times * size) / 1e6, unit: 'MB' },
          { label: 'Time', value: seconds, unit: 's' },
          { label: 'Peak memory', value: peakBytes / 1e6, unit: 'MB', atMost: 1_000 },
        ];
      },
    },
  ];
}
