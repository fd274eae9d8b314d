import { packedTexts } from '../common/bridged.ts';

/** A copy that can cross to another process, which shared memory cannot, and a view only with all of its buffer. */
export function unshared(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (ArrayBuffer.isView(value)) {
    const isOwn = value.buffer instanceof ArrayBuffer && value.byteLength === value.buffer.byteLength;
    // Buffer's own slice shares its memory.
    return isOwn ? value : Uint8Array.prototype.slice.call(value);
  }
  if (Array.isArray(value)) return packedTexts(value) ?? value.map(unshared);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unshared(item)]));
}
