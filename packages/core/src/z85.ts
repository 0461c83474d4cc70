const ALPHABET = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#';

/** Five characters for every four bytes. The length must be a multiple of four. */
export function encodeZ85(bytes: Buffer): string {
  let text = '';
  for (let offset = 0; offset < bytes.length; offset += 4) {
    const word = bytes.readUInt32BE(offset);
    for (let power = 4; power >= 0; power--) text += ALPHABET[Math.floor(word / 85 ** power) % 85];
  }
  return text;
}

/** Undefined if the text is not Z85. */
export function decodeZ85(text: string): Buffer | undefined {
  if (text.length % 5 !== 0) return undefined;
  const bytes = Buffer.alloc((text.length / 5) * 4);
  for (let group = 0; group * 5 < text.length; group++) {
    let word = 0;
    for (let i = group * 5; i < group * 5 + 5; i++) {
      const digit = ALPHABET.indexOf(text[i]);
      if (digit < 0) return undefined;
      word = word * 85 + digit;
    }
    if (word >= 2 ** 32) return undefined;
    bytes.writeUInt32BE(word, group * 4);
  }
  return bytes;
}
