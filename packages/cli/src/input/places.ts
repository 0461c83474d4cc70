export function placeOf(fileName: string, line: number): string {
  return `${fileName}, line ${line}`;
}

/** Where a row came from. A Parquet file has rows for lines. */
export interface Place {
  readonly file: string;
  readonly unit: 'line' | 'row';
  /** From 1. */
  readonly number: number;
}

export function showPlace({ file, unit, number }: Place): string {
  return `${file}, ${unit} ${number}`;
}

interface Run {
  readonly firstRow: number;
  readonly first: Place;
  /** How many lines after the first each row begins. Absent if each row is one line. */
  readonly offsets?: Uint16Array | Uint32Array;
}

/** The place of each row that the table was given, as a merge may refuse any of them at its end. */
export class Places {
  readonly #runs: Run[] = [];
  #rowCount = 0;

  /** The next rows follow one another from `first`. */
  addRun(first: Place, count: number, offsets?: Run['offsets']): void {
    this.#runs.push({ firstRow: this.#rowCount, first, offsets });
    this.#rowCount += count;
  }

  /** The next rows begin on these lines, which never go down. */
  addLines(file: string, lines: readonly number[]): void {
    if (lines.length === 0) return;
    const [number] = lines;
    const first = { file, unit: 'line', number } as const;
    if (lines.every((line, row) => line === number + row)) this.addRun(first, lines.length);
    else {
      const Offsets = lines[lines.length - 1] - number < 2 ** 16 ? Uint16Array : Uint32Array;
      const offsets = new Offsets(lines.length);
      for (let row = 0; row < lines.length; row++) offsets[row] = lines[row] - number;
      this.addRun(first, lines.length, offsets);
    }
  }

  at(row: number): Place {
    const { firstRow, first, offsets } = this.#runs.findLast((run) => run.firstRow <= row) as Run;
    return { ...first, number: first.number + (offsets ? offsets[row - firstRow] : row - firstRow) };
  }
}
