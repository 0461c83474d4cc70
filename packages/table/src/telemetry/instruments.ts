import type { MeterProvider } from '@opentelemetry/api';

export const SCOPE = 'deltawright';

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 180, 600];
const ATTEMPTS = [1, 2, 3, 5, 10, 20, 50, 100];

export type Instruments = ReturnType<typeof createInstruments>;

const byProvider = new WeakMap<MeterProvider, Instruments>();

/** An instrument stays with the provider that made it, and a process may register its own late. */
export function instrumentsOf(provider: MeterProvider): Instruments {
  const instruments = byProvider.get(provider) ?? createInstruments(provider);
  byProvider.set(provider, instruments);
  return instruments;
}

function createInstruments(provider: MeterProvider) {
  const meter = provider.getMeter(SCOPE);
  const counter = (name: string, unit: string, description: string) =>
    meter.createCounter(`deltawright.${name}`, { unit, description });
  const histogram = (name: string, unit: string, description: string, explicitBucketBoundaries: number[]) =>
    meter.createHistogram(`deltawright.${name}`, { unit, description, advice: { explicitBucketBoundaries } });
  return {
    duration: histogram('operation.duration', 's', 'From a call to its end, the wait in the queue included', SECONDS),
    active: meter.createUpDownCounter('deltawright.operation.active', {
      unit: '{operation}',
      description: 'Operations that are queued or running',
    }),
    attempts: histogram('commit.attempts', '{attempt}', 'The versions that each commit tried for', ATTEMPTS),
    lostRaces: counter('commit.lost_races', '{race}', 'Versions that another writer took first'),
    rows: counter('rows', '{row}', 'Rows inserted, updated, deleted, read, or redone after a lost race'),
    files: counter('files', '{file}', 'Data files added to or removed from the table'),
  };
}
