import type { Writable } from 'node:stream';
import { DeltaError, systemRuntime, untilAborted } from '@deltawright/schema';

export type Output = Writable & { readonly isTTY?: boolean; readonly columns?: number };

/** The reader of standard output has gone, as `head` does once it has enough. */
export class ClosedPipe extends Error {}

/** What moves a cursor, starts an escape sequence or reorders the text around it. */
const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
const LAST_WORDS_MS = 500;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** The text with its control characters spelled as in JSON, so that compact JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(
    CONTROLS,
    (each) => SHORT_ESCAPES[each] ?? `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Results go to standard output, and everything else to standard error. */
export class Terminal {
  readonly stdout: Output;
  readonly stderr: Output;
  /** Takes a progress bar off the screen, before other text is printed. */
  clearProgress: (() => void) | undefined;
  readonly #signal: AbortSignal;
  #flushed: Promise<unknown> = Promise.resolve();

  constructor(stdout: Output, stderr: Output, signal: AbortSignal) {
    this.#signal = signal;
    this.stdout = stdout;
    this.stderr = stderr;
    // Each write's callback gets its error, which as an event would end the process.
    for (const stream of [stdout, stderr]) stream.on('error', () => {});
  }

  /** Writes output that is the command's whole purpose, as it is. Waits for a slow reader, and throws if it fails. */
  async stream(text: string): Promise<void> {
    const error = await untilAborted(this.#write(this.stdout, text), this.#signal);
    if (error) throw isClosedPipe(error) ? new ClosedPipe() : new DeltaError('DELTA_STORAGE_FAILED', unprinted(error));
  }

  /** Prints lines about work that is done. A failure to print must not pass for a failure of that work. */
  say(...lines: string[]): void {
    this.#write(this.stdout, joined(lines)).then((error) => {
      if (error && !isClosedPipe(error)) this.warn(unprinted(error), ...lines);
    });
  }

  /** As `say`, for `--json`. */
  report(result: object): void {
    this.say(JSON.stringify(result));
  }

  warn(...lines: string[]): void {
    this.#write(this.stderr, joined(lines));
  }

  /** After an interruption, a reader that has stalled is not waited for. */
  async flush(): Promise<void> {
    const drained = this.#drain();
    await untilAborted(drained, this.#signal).catch(() => Promise.race([drained, systemRuntime.sleep(LAST_WORDS_MS)]));
  }

  async #drain(): Promise<void> {
    for (let waited: unknown; waited !== this.#flushed; ) {
      waited = this.#flushed;
      await waited;
    }
  }

  #write(stream: Output, text: string): Promise<Error | null | undefined> {
    this.clearProgress?.();
    const written = new Promise<Error | null | undefined>((resolve) => stream.write(text, resolve));
    this.#flushed = this.#flushed.then(() => written);
    return written;
  }
}

function joined(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}

function isClosedPipe({ code }: NodeJS.ErrnoException): boolean {
  return code === 'EPIPE' || code === 'ECONNRESET' || code === 'ERR_STREAM_DESTROYED';
}

function unprinted(error: Error): string {
  return `Could not write to standard output: ${error.message}.`;
}
