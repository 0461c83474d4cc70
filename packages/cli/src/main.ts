import type { Readable } from 'node:stream';
import { CommanderError } from 'commander';
import type { Context } from './context.ts';
import { EXIT } from './exit-codes.ts';
import { reportFailure } from './failures.ts';
import { type Output, Terminal } from './output/terminal.ts';
import { buildProgram } from './program.ts';

export interface Io {
  readonly stdin: Readable;
  readonly stdout: Output;
  readonly stderr: Output;
  /** Stops the command. Its reason may be an Interruption. */
  readonly signal: AbortSignal;
}

/** Runs a command line, given without the program's name. Resolves to the exit code once all output is flushed. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  const terminal = new Terminal(io.stdout, io.stderr, io.signal);
  const context: Context = { terminal, signal: io.signal, stdin: () => io.stdin };
  try {
    await buildProgram(context).parseAsync(argv, { from: 'user' });
    return context.exitCode ?? EXIT.success;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.success;
    // A command line that does not parse has no options to look at.
    return reportFailure(error, context, argv.includes('--json'));
  } finally {
    await terminal.flush();
  }
}
