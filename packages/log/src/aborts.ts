import { type Runtime, throwIfAborted } from '@deltawright/schema';

/** Settles as `work` does, but rejects with `DELTA_ABORTED` as soon as the signal aborts. */
export async function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  let onAbort = () => {};
  const aborted = new Promise<void>((resolve) => {
    onAbort = resolve;
  });
  signal.addEventListener('abort', onAbort);
  if (signal.aborted) onAbort();
  try {
    await Promise.race([work, aborted]);
    throwIfAborted(signal);
    return work;
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
}

/** Runs a step that an abort ends only `graceMs` later, or that long after its start if the abort came first. */
export async function withGrace<Result>(
  { runtime, signal, graceMs }: { runtime: Runtime; signal: AbortSignal | undefined; graceMs: number },
  step: (signal: AbortSignal | undefined) => Promise<Result>,
): Promise<Result> {
  if (!signal) return step(undefined);
  const controller = new AbortController();
  const stop = () => controller.abort(signal.reason);
  const stopSoon = () => runtime.sleep(graceMs, controller.signal).then(stop, stop);
  signal.addEventListener('abort', stopSoon);
  if (signal.aborted) stopSoon();
  try {
    return await untilAborted(step(controller.signal), controller.signal);
  } finally {
    signal.removeEventListener('abort', stopSoon);
    if (signal.aborted) stop();
  }
}
