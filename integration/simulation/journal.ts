import { createHash } from 'node:crypto';

/** A promise of the product's that a run has seen broken. */
export class Violation extends Error {
  override readonly name = 'Violation';
}

interface Entry {
  readonly atMs: number;
  readonly who: string;
  /** Most runs pass, and never need the text. */
  readonly text: () => string;
  readonly isRoutine?: boolean;
}

/** What happened in one run, in order, and how often. */
export class Journal {
  readonly totals: Record<string, number> = {};
  readonly #entries: Entry[] = [];
  readonly #now: () => number;
  readonly #startMs: number;

  constructor(now: () => number) {
    this.#now = now;
    this.#startMs = now();
  }

  count(name: string, times = 1): void {
    if (times > 0) this.totals[name] = (this.totals[name] ?? 0) + times;
  }

  note(who: string, text: () => string): void {
    this.#entries.push({ atMs: this.#now(), who, text });
  }

  request(who: string, method: string, path: string, fault: string | undefined): void {
    this.count('requests');
    if (fault) this.count(`fault: ${fault}`);
    const text = () => `${fault ? `FAULT (${fault}) in ` : ''}${method} ${path}`;
    this.#entries.push({ atMs: this.#now(), who, text, isRoutine: !fault });
  }

  trace({ withRequests }: { withRequests: boolean }): string {
    return this.#entries
      .filter(({ isRoutine }) => withRequests || !isRoutine)
      .map(({ atMs, who, text }) => {
        const time = new Date(atMs - this.#startMs).toISOString().slice(11, 23);
        return `${time} ${who.padEnd(6)} ${text()}`.replace(/\b0{10,}(?=\d)/g, '');
      })
      .join('\n');
  }

  /** Equal for two runs only if every request, commit and result was, at the same times. */
  digest(): string {
    return createHash('sha256')
      .update(this.trace({ withRequests: true }))
      .digest('hex');
  }
}
