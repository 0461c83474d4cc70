export * from './decimal.ts';
export * from './errors.ts';
export * from './infer.ts';
export * from './js-value.ts';
export * from './runtime.ts';
export * from './temporal.ts';
export * from './types.ts';
export * from './value.ts';
