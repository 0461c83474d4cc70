export { type ArrowRows, isArrow } from './shapes.ts';
export { batchToArrow } from './to-arrow.ts';
