import type { Scaled } from '../workload.ts';

export type CommonTables = ReturnType<typeof commonTables>;

/** Workloads that name the same object share one template. */
export function commonTables(scaled: Scaled) {
  return {
    empty: { rows: 0 },
    small: { rows: scaled(200_000, 10_000) },
    medium: { rows: 2 * scaled(1_000_000, 1_000), appends: 2 },
    fragmented: { rows: scaled(200, 4) * 10_000, appends: scaled(200, 4) },
    large: { rows: 10 * scaled(1_000_000, 1_000), appends: 10 },
  };
}
