/** Editors and Excel save UTF-8, UTF-16, or else Windows' Western encoding. */
export const LEGACY_ENCODING = 'windows-1252';

/** By its byte-order mark, or else by the zero byte beside each ASCII letter. */
export function utf16Of(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const head = bytes.subarray(0, 400);
  if (!head.includes(0)) return undefined;
  const [even, odd] = [0, 1].map((side) => head.filter((byte, at) => byte === 0 && at % 2 === side).length);
  if (Math.max(even, odd) <= head.length / 4 || Math.min(even, odd) > head.length / 40) return undefined;
  return odd > even ? 'utf-16le' : 'utf-16be';
}

export function decodeText(bytes: Uint8Array, encoding = utf16Of(bytes)): string {
  try {
    return new TextDecoder(encoding, { fatal: !encoding }).decode(bytes, { stream: Boolean(encoding) });
  } catch {
    // Without `stream`, some versions of Node decode Latin-1 instead, and lose dashes and quotes.
    return new TextDecoder(LEGACY_ENCODING).decode(bytes, { stream: true });
  }
}
