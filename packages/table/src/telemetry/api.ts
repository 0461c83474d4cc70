export type Api = typeof import('@opentelemetry/api');

/** Every copy of @opentelemetry/api keeps its providers here, from the moment that an SDK registers one. */
const REGISTRY = Symbol.for('opentelemetry.js.api.1');

let api: Api | undefined;
let loading: Promise<void> | undefined;

/** Loads the API if the process has set up OpenTelemetry. Other processes never pay for it. */
export function loadApi(): Promise<void> | undefined {
  if (REGISTRY in globalThis) loading ??= load();
  return loading;
}

/** A write cannot wait for the API, or it would lose its place in the queue. */
export function apiIfLoaded(): Api | undefined {
  if (!api) loadApi();
  return api;
}

async function load(): Promise<void> {
  try {
    api = await import('@opentelemetry/api');
  } catch (error) {
    process.emitWarning(`No telemetry will be sent: ${String(error)}`, 'DeltawrightWarning');
  }
}
