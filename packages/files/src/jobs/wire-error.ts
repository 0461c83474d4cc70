import { DeltaError, InvalidValueError, UnsupportedFeatureError } from '@deltawright/schema';

/** An error as plain data. Structured cloning alone would drop its class, code and fields. */
export interface WireError {
  readonly name: string;
  readonly message: string;
  readonly stack?: string;
  readonly isDelta: boolean;
  readonly fields: Readonly<Record<string, unknown>>;
  readonly cause?: WireError;
}

const CLASSES: Readonly<Record<string, { readonly prototype: Error } | undefined>> = {
  InvalidValueError,
  UnsupportedFeatureError,
  RangeError,
  TypeError,
};

export function errorToWire(thrown: unknown): WireError {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { name, message, stack, cause } = error;
  const isDelta = error instanceof DeltaError;
  const fields = isDelta ? { ...error } : {};
  return { name, message, stack, isDelta, fields, cause: cause === undefined ? undefined : errorToWire(cause) };
}

export function errorFromWire({ name, message, stack, isDelta, fields, cause }: WireError): Error {
  const error = new Error(message, cause && { cause: errorFromWire(cause) });
  Object.setPrototypeOf(error, (CLASSES[name] ?? (isDelta ? DeltaError : Error)).prototype);
  return Object.assign(error, fields, { stack }, error.name === name ? {} : { name });
}
