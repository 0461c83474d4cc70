export * from './open.ts';
export type { AzureOptions } from './options.ts';
