export * from './bytes.ts';
export * from './local-store.ts';
export * from './memory-store.ts';
export * from './object-store.ts';
export * from './paths.ts';
export * from './retries.ts';
