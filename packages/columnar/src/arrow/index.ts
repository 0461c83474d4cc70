export type { ArrowRows } from './shapes.ts';
export { batchToArrow } from './to-arrow.ts';
