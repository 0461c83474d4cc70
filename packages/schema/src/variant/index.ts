export { MAX_VARIANT_BYTES, type VariantPrimitive } from './format.ts';
export { variantToJs } from './js-value.ts';
export { VariantReader, variantKeys } from './reader.ts';
export { VariantScalar, type VariantScalarType, variantNull } from './scalar.ts';
export { VariantWriter } from './writer.ts';
