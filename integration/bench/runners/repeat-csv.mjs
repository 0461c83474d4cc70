// repeat-csv.mjs FILE TIMES: prints the file's header once, and its rows that many times.
import { readFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';

const csv = readFileSync(process.argv[2]);
const rows = csv.subarray(csv.indexOf('\n') + 1);
await pipeline([csv, ...Array(Number(process.argv[3]) - 1).fill(rows)], process.stdout);
