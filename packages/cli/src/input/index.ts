export { type Input, type InputOptions, type LoadOptions, type LoadTarget, openInput } from './input.ts';
export { type InputFlags, inputOptions } from './options.ts';
