/** Stands in for the columnar package in a script that tests only the pool. */
export const parquetModule = () => undefined;
