export * from './build.ts';
export * from './column.ts';
export * from './select.ts';
