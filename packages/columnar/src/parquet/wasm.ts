import instantiate, { type Glue } from 'glue:parquet';
import wasmBytes from 'wasm:parquet';

/** WASM memory never shrinks, so an instance that one large row group has grown past this is dropped. */
const MAX_KEPT_MEMORY_BYTES = 512 * 2 ** 20;
const MAX_KEPT_SCRATCH_BYTES = 64 * 2 ** 20;

let compiled: WebAssembly.Module | undefined;
let instance: Glue | undefined;
let scratch = new Uint8Array(0);

/** The compiled Parquet library, which can be posted to a worker. */
export function parquetModule(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(wasmBytes());
  return compiled;
}

/** Gives this thread the module that another has compiled. */
export function useParquetModule(module: WebAssembly.Module): void {
  compiled = module;
}

/** Runs `work`, which must free every handle that it makes. A panic leaks stack and heap, so any error ends the instance. */
export function withParquet<Result>(work: (parquet: Glue) => Result): Result {
  const parquet = instance ?? instantiate(parquetModule());
  instance = undefined;
  const result = work(parquet);
  if (parquet.wasmMemory().buffer.byteLength <= MAX_KEPT_MEMORY_BYTES) instance = parquet;
  return result;
}

/**
 * Room to lay out the library's input, which it copies at once. The content is arbitrary, and the next call reuses
 * it: touching fresh pages would cost more than the copy.
 */
export function scratchBytes(length: number): Uint8Array {
  if (length > MAX_KEPT_SCRATCH_BYTES) return new Uint8Array(length);
  if (length > scratch.length) scratch = new Uint8Array(Math.min(2 * length, MAX_KEPT_SCRATCH_BYTES));
  return scratch.subarray(0, length);
}
