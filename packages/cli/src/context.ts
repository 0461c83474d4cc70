import type { Readable } from 'node:stream';
import type { Terminal } from './output/terminal.ts';

/** What one run of a command works with. */
export interface Context {
  readonly terminal: Terminal;
  readonly stdin: () => Readable;
  readonly signal: AbortSignal;
  /** What a failure from now on would leave behind, as a sentence for its report. */
  aftermath?: string;
  /** Set by a command that has reported its own failure. */
  exitCode?: number;
}
