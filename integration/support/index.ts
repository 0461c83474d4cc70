export * from './corpus.ts';
export * from './history.ts';
export { PYTHON, ROOT, run } from './install.ts';
export * from './peers.ts';
export * from './proxy.ts';
export * from './services.ts';
export { FULL, settings } from './settings.ts';
export * from './stores.ts';
export * from './writers.ts';
