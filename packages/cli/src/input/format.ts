import { DeltaError } from '@deltawright/schema';
import type { InputFile } from './files.ts';
import type { Format, InputFlags } from './options.ts';
import { utf8Chunks } from './text/utf8.ts';

const EXTENSIONS: [RegExp, Format][] = [
  [/\.(?:csv|tsv)$/i, 'csv'],
  [/\.(?:jsonl|ndjson)$/i, 'jsonl'],
  [/\.json$/i, 'json'],
  [/\.parquet$/i, 'parquet'],
];

/** By the flag, else the extension, else the first bytes. */
export async function formatOf(file: InputFile, { format, encoding }: InputFlags): Promise<Format> {
  if (format) return format;
  const name = file.name.replace(/\.gz$/i, '');
  if (/\.(?:xlsx?|ods)$/i.test(name)) {
    throw new DeltaError('DELTA_INVALID_ARGUMENT', `${file.name} is a spreadsheet. Save it as CSV first.`);
  }
  const named = EXTENSIONS.find(([extension]) => extension.test(name));
  if (named) return named[1];
  for await (const chunk of utf8Chunks(file.peek(), file.name, encoding)) {
    const start = chunk.toString('latin1');
    if (start.startsWith('PAR1') && chunk.includes(0)) return 'parquet';
    if (/^\s*\{[^\n]*\}\s*\n\s*\{/.test(start)) return 'jsonl';
    return /^\s*(?:\{\s*["}]|\[\s*[{\]])/.test(start) ? 'json' : 'csv';
  }
  return 'csv';
}
