const listeners = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls the listener when the signal aborts, and returns what undoes that. Any number of writes may share a shutdown
 * signal, and Node warns past ten listeners, so each signal gets one.
 */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (!signal) return () => {};
  const own = listeners.get(signal) ?? new Set();
  listeners.set(signal, own.add(listener));
  signal.addEventListener('abort', notify);
  return () => {
    own.delete(listener);
    if (own.size === 0) signal.removeEventListener('abort', notify);
  };
}

function notify(event: Event): void {
  for (const listener of listeners.get(event.target as AbortSignal) ?? []) listener();
}
