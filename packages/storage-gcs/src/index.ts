export * from './open.ts';
export type { GcsOptions } from './options.ts';
