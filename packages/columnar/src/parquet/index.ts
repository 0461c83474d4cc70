export { ParquetAssembler, writeParquetFile } from './assembler.ts';
export { borrowRows, decodeRowGroup, readParquetFile } from './decode.ts';
export { type EncodedRowGroup, encodeRowGroup } from './encode.ts';
export { footerLength, type ParquetFooter, parseFooter, type RowGroup } from './footer.ts';
export { planRead, type ReadPlan } from './plan.ts';
export type { EncodeOptions } from './settings.ts';
export type { ColumnStatistics, FileStatistics } from './statistics.ts';
export { parquetModule, parquetPreloading, preloadParquet, useParquetModule } from './wasm.ts';
