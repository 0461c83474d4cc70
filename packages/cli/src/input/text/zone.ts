const SECONDS_PER_DAY = 86_400;
const MAX_REMEMBERED_DAYS = 50_000;

/** A time zone, by its name or as a fixed offset such as +02:00. */
export class Zone {
  readonly name: string;
  readonly #format: Intl.DateTimeFormat | undefined;
  readonly #fixed: number;
  /** NaN for days near a change of the clocks. */
  readonly #offsetsByDay = new Map<number, number>();

  constructor(name: string) {
    this.name = name;
    this.#fixed = secondsOf(name);
    if (/^(?:UTC$|[-+])/.test(name)) return;
    this.#format = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' });
  }

  /** Seconds ahead of UTC when the clocks show this, in seconds since 1970. NaN if they never do, or do twice. */
  offsetFor(clock: number): number {
    if (!this.#format) return this.#fixed;
    const day = Math.floor(clock / SECONDS_PER_DAY);
    let steady = this.#offsetsByDay.get(day);
    if (steady === undefined) {
      if (this.#offsetsByDay.size >= MAX_REMEMBERED_DAYS) this.#offsetsByDay.clear();
      const [before, after] = this.#offsetsAround(day);
      steady = before === after ? before : NaN;
      this.#offsetsByDay.set(day, steady);
    }
    if (!Number.isNaN(steady)) return steady;
    const possible = this.#offsetsAround(day).filter((offset) => this.#offsetAt(clock - offset) === offset);
    return possible.length === 1 ? possible[0] : NaN;
  }

  #offsetsAround(day: number): number[] {
    return [day - 1, day + 2].map((each) => this.#offsetAt(each * SECONDS_PER_DAY));
  }

  #offsetAt(instant: number): number {
    return secondsOf(this.#format?.format(instant * 1000) ?? '');
  }
}

/** Of text that ends as `GMT+05:30` does. Plain `GMT` is 0. */
function secondsOf(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /([-+−])(\d\d):(\d\d)(?::(\d\d))?$/.exec(text) ?? [];
  const size = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return sign === '+' ? size : 0 - size;
}
