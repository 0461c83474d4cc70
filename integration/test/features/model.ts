import { expect } from 'vitest';
import type { Row } from '../../support/index.ts';

export interface Change {
  readonly id: number;
  readonly n: number;
  readonly type: string;
  readonly version: number;
}

/** What a table of counters must hold, and what its change feed must say. */
export class Model {
  /** By id. `version` is that of the row's last change. */
  readonly rows = new Map<number, { n: number; version: number }>();
  readonly changes: Change[] = [];
  readonly #lasting = new Map<string, Map<unknown, unknown>>();

  /** Adds to each counter. One that is missing starts at 0. */
  add(version: number, ids: readonly number[], amount: number): void {
    for (const id of ids) {
      const old = this.rows.get(id);
      const n = (old?.n ?? 0) + amount;
      if (old) this.changes.push({ id, n: old.n, type: 'update_preimage', version });
      this.changes.push({ id, n, type: old ? 'update_postimage' : 'insert', version });
      this.rows.set(id, { n, version });
    }
  }

  delete(version: number, ids: readonly number[]): void {
    for (const id of ids) {
      this.changes.push({ id, n: this.rows.get(id)?.n as number, type: 'delete', version });
      this.rows.delete(id);
    }
  }

  /** Each row must keep its value in this column for life, and no other row may ever have it. */
  expectLasting(column: string, rows: readonly Row[]): void {
    const seen = this.#lasting.get(column) ?? new Map();
    this.#lasting.set(column, seen);
    for (const { id, [column]: value } of rows) {
      expect(value, `${column} of row ${id}`).toBeTypeOf('bigint');
      expect(value, `${column} of row ${id}`).toBe(seen.get(id) ?? value);
      seen.set(id, value);
    }
    expect(new Set(seen.values()).size, `distinct values of ${column}`).toBe(seen.size);
  }
}
