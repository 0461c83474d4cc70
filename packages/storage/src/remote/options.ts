import { DeltaError } from '@deltawright/schema';

export interface RemoteOptions {
  /**
   * How long a request may wait for its reply, or for the next bytes of it. An upload gets as long again for every
   * 2 MiB that it sends. The default is 30,000.
   */
  readonly requestTimeoutMs?: number;
}

type Kind = 'string' | 'boolean' | 'number' | 'object' | 'function';

/** The `typeof`s that each option may have. */
export type OptionKinds<Options> = Record<keyof Options, Kind | readonly Kind[]>;

/** A misspelt or empty option would send requests to another server, or as someone else. Errors leave values out. */
export function checkOptions<Options extends object>(service: string, options: Options, kinds: OptionKinds<Options>) {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(kinds, name)) {
      throw invalidOption(`"${name}" is not an option for ${service}. Use ${Object.keys(kinds).join(', ')}.`);
    }
    const allowed: string[] = [kinds[name as keyof Options]].flat();
    if (value === null || value === '' || !allowed.includes(typeof value)) {
      throw invalidOption(`"${name}" must be of type ${allowed.join(' or ')}, and not empty.`);
    }
  }
}

/** Refuses options that `chosen` would override. */
export function checkAlone<Options>(options: Options, chosen: keyof Options, others: readonly (keyof Options)[]) {
  const isSet = (name: keyof Options) => options[name] !== undefined && options[name] !== false;
  const other = isSet(chosen) ? others.find((name) => name !== chosen && isSet(name)) : undefined;
  if (other) throw invalidOption(`"${String(chosen)}" and "${String(other)}" cannot be used together. Remove one.`);
}

export function invalidOption(problem: string): DeltaError {
  return new DeltaError('DELTA_INVALID_ARGUMENT', `Storage options: ${problem}`);
}

/** The first of these environment variables that is set and not empty. */
export function variable(...names: readonly string[]): string | undefined {
  return names.map((name) => process.env[name]).find(Boolean);
}

/** A variable that is a switch, read as delta-rs reads it. */
export function flagVariable(...names: readonly string[]): boolean | undefined {
  const value = variable(...names);
  return value === undefined ? undefined : /^(1|true|on|yes|y)$/i.test(value);
}
