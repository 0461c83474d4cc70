/** JSON with a one-key object for each value that JSON lacks. peers/wire.py is the other end. */
export function toWire(message: unknown): string {
  return JSON.stringify(message, function (this: Record<string, unknown>, key, value) {
    const original = this[key];
    if (typeof original === 'bigint') return { $bigint: String(original) };
    if (Object.is(original, -0)) return { $number: '-0' };
    if (typeof original === 'number' && !Number.isFinite(original)) return { $number: String(original) };
    if (original instanceof Uint8Array) return { $bytes: Buffer.from(original).toString('base64') };
    if (original instanceof Map) return { $map: [...original] };
    return value;
  });
}

export function fromWire(text: string): unknown {
  return JSON.parse(text, (_, value) => {
    if (typeof value !== 'object' || value === null) return value;
    if ('$bigint' in value) return BigInt(value.$bigint);
    if ('$number' in value) return Number(value.$number);
    if ('$bytes' in value) return new Uint8Array(Buffer.from(value.$bytes, 'base64'));
    if ('$map' in value) return new Map(value.$map);
    return value;
  });
}
