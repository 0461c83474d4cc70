export * from './open.ts';
export type { S3Credentials, S3Options } from './options.ts';
