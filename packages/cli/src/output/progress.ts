import type { WriteEvent } from '@deltawright/deltawright';
import { systemRuntime } from '@deltawright/schema';
import type { SingleBar } from 'cli-progress';
import type { Terminal } from './terminal.ts';
import { byteSize, counted } from './words.ts';

const BAR_WIDTH = 20;

/** One line on standard error that shows how a command is getting on. Off a terminal it shows nothing. */
export class Progress {
  readonly #terminal: Terminal;
  readonly #label: string;
  #bar: SingleBar | undefined;
  #read: { readonly bytes: number; readonly totalBytes: number | undefined } | undefined;
  #status = '';
  readonly #startMs = systemRuntime.now();

  private constructor(terminal: Terminal, label: string) {
    this.#terminal = terminal;
    this.#label = label;
  }

  /** Shows the line while `work` runs, and leaves no trace of it. */
  static async during<T>(terminal: Terminal, label: string, work: (progress: Progress) => Promise<T>): Promise<T> {
    const progress = new Progress(terminal, label);
    if (terminal.stderr.isTTY && process.env.TERM !== 'dumb') await progress.#start();
    try {
      return await work(progress);
    } finally {
      progress.#bar?.stop();
      progress.#bar = undefined;
      terminal.clearProgress = undefined;
    }
  }

  onRead(bytes: number, totalBytes: number | undefined): void {
    this.#read = { bytes, totalBytes };
    this.#draw();
  }

  readonly onEvent = (event: WriteEvent): void => {
    if (event.type === 'progress') this.#status = `${counted(event.rowsWritten, 'row')} written`;
    if (event.type === 'lost-race') this.#status = `another writer took version ${event.version}, catching up`;
    this.#draw();
  };

  async #start(): Promise<void> {
    const { default: bars } = await import('cli-progress');
    this.#bar = new bars.SingleBar({
      stream: this.#terminal.stderr,
      format: () => this.#line(),
      // The library then cuts the line to the screen, and changes no setting that a killed process would leave behind.
      linewrap: true,
      clearOnComplete: true,
      gracefulExit: false,
    });
    this.#terminal.clearProgress = () => this.#bar?.stop();
    this.#draw();
  }

  #draw(): void {
    if (this.#bar?.isActive) this.#bar.update(0);
    else this.#bar?.start(1, 0);
  }

  #line(): string {
    const seconds = `${Math.floor((systemRuntime.now() - this.#startMs) / 1000)}s`;
    return [this.#label, this.#amountRead(), this.#status, seconds].filter(Boolean).join('  ');
  }

  #amountRead(): string | undefined {
    if (!this.#read) return undefined;
    const { bytes, totalBytes } = this.#read;
    if (!totalBytes) return `${byteSize(bytes)} read`;
    const share = Math.min(bytes / totalBytes, 1);
    const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    return `${bar} ${Math.floor(share * 100)}% of ${byteSize(totalBytes)}`;
  }
}
