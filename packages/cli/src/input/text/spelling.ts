import { DeltaError, showValue } from '@deltawright/schema';
import type { DecimalMark, InputFlags } from '../options.ts';
import { dateIn, hasShortYear, orderShownBy, type WrittenTime } from './dates.ts';
import { markShownBy, plainNumber } from './numbers.ts';
import { Zone } from './zone.ts';

/** The text does not say what it means. No row is at fault, so this ends the load even with a rejects file. */
export class AmbiguousText extends Error {
  at(place: string, column: string): DeltaError {
    return new DeltaError('DELTA_INVALID_VALUE', `${place}: in column ${column}, ${this.message}`);
  }
}

/** The texts at hand of each column that holds numbers, or of each that holds dates. */
export type Sample = (family: 'number' | 'time') => Iterable<readonly [column: string, texts: readonly string[]]>;

/** One choice, such as the decimal mark, for each column of a file. Once it is made it holds to the file's end. */
class Convention<Choice> {
  readonly #shownBy: (text: string) => Choice | undefined;
  readonly #chosen = new Map<string, Choice>();
  #shown: Map<string, Set<Choice>> | undefined;

  constructor(shownBy: (text: string) => Choice | undefined) {
    this.#shownBy = shownBy;
  }

  forgetSample(): void {
    this.#shown = undefined;
  }

  chosen(column: string): Choice | undefined {
    return this.#chosen.get(column);
  }

  /** What the column's own values agree on or, if they show nothing, the whole file's, and failing that `usual`. */
  choose(column: string, sample: () => ReturnType<Sample>, usual?: Choice): Choice | undefined {
    if (this.#chosen.has(column)) return this.#chosen.get(column);
    this.#shown ??= new Map(Array.from(sample(), ([name, texts]) => [name, this.#allShownBy(texts)]));
    let choices = this.#shown.get(column);
    if (!choices?.size)
      choices = new Set([...this.#chosen.values(), ...[...this.#shown.values()].flatMap((each) => [...each])]);
    const [choice = usual, rival] = choices;
    if (choice === undefined || rival !== undefined) return undefined;
    this.#chosen.set(column, choice);
    return choice;
  }

  #allShownBy(texts: readonly string[]): Set<Choice> {
    const shown = new Set<Choice>();
    for (const text of texts) {
      const choice = this.#shownBy(text);
      if (choice !== undefined) shown.add(choice);
    }
    return shown;
  }
}

/** How one file spells numbers and dates: as the flags say, else as its own values show. It never guesses. */
export class Spelling {
  readonly zone: Zone | undefined;
  /** Whether 1.234 has a decimal point unless the file shows otherwise, as in JSON or between commas. */
  readonly expectsPoint: boolean;
  readonly #flags: InputFlags;
  readonly #marks = new Convention(markShownBy);
  readonly #orders = new Convention(orderShownBy);
  #sample: Sample = () => [];

  constructor(flags: InputFlags, expectsPoint: boolean) {
    this.#flags = flags;
    this.expectsPoint = expectsPoint;
    this.zone = flags.timezone === undefined ? undefined : new Zone(flags.timezone);
  }

  /** It is looked at only if a value needs it. */
  useSample(sample: Sample): void {
    this.#sample = sample;
    this.#marks.forgetSample();
    this.#orders.forgetSample();
  }

  get givenMark(): DecimalMark | undefined {
    return this.#flags.decimal;
  }

  /** If it is known yet. */
  markOf(column: string): DecimalMark | undefined {
    return this.givenMark ?? this.#marks.chosen(column);
  }

  /** The number in JavaScript's spelling, if the text is one. Throws AmbiguousText. */
  number(text: string, column: string): string | undefined {
    if (!/[.,]/.test(text)) return plainNumber(text, 'point');
    const usual = this.expectsPoint && !text.includes(',') ? 'point' : undefined;
    const mark = this.givenMark ?? this.#marks.choose(column, () => this.#sample('number'), usual);
    if (mark) return plainNumber(text, mark);
    const [point, comma] = [plainNumber(text, 'point'), plainNumber(text, 'comma')];
    if (point === undefined || comma === undefined) return point ?? comma;
    throw new AmbiguousText(
      `${showValue(text)} is ${point} with a decimal point and ${comma} with a decimal comma, and the other values ` +
        'do not settle which. Pass --decimal point or --decimal comma.',
    );
  }

  /** The date in ISO 8601, if there is one. Throws AmbiguousText. */
  date(written: WrittenTime, text: string, column: string): string | undefined {
    const { orders } = written;
    if (orders.length === 1) return dateIn(written, orders[0]);
    const { dateOrder } = this.#flags;
    if (dateOrder) return orders.includes(dateOrder) ? dateIn(written, dateOrder) : undefined;
    const isShort = hasShortYear(written);
    const order = isShort ? undefined : this.#orders.choose(column, () => this.#sample('time'));
    if (order) return dateIn(written, order);
    const possible = orders.filter((each) => dateIn(written, each));
    const dates = new Set(possible.map((each) => dateIn(written, each)));
    if (dates.size === 0 || (dates.size === 1 && !isShort)) return [...dates][0];
    const cause = isShort ? 'has a short year' : 'is ambiguous, and the other values do not settle it';
    const flags = possible.map((each) => `--date-order ${each} for ${dateIn(written, each)}`);
    throw new AmbiguousText(`${showValue(text)} ${cause}. Pass ${flags.join(', or ')}.`);
  }
}
