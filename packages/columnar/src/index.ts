export * from './arrow/index.ts';
export * from './bitmap.ts';
export * from './build.ts';
export * from './column.ts';
export * from './conform.ts';
export * from './parquet/index.ts';
export * from './rows/index.ts';
export * from './select.ts';
