export * from './bitmap.ts';
export * from './build.ts';
export * from './column.ts';
export * from './conform.ts';
export * from './select.ts';
