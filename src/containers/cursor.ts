/** Reads a binary file from start to end. Reading beyond its end throws. */
export class Cursor {
  at = 0;
  isLittleEndian: boolean;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;

  constructor(bytes: Uint8Array, isLittleEndian = true) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.isLittleEndian = isLittleEndian;
  }

  get left(): number {
    return this.bytes.length - this.at;
  }

  /** Returns where it was. */
  skip(length: number): number {
    if (!(length >= 0 && length <= this.left)) throw new RangeError('Beyond the end');
    return (this.at += length) - length;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  part(length: number): Cursor {
    return new Cursor(this.take(length), this.isLittleEndian);
  }

  /** Of any width, exact up to 2^53. */
  unsigned(size: number): number {
    const start = this.skip(size);
    let value = 0;
    for (let index = 0; index < size; index++)
      value = value * 256 + this.bytes[this.isLittleEndian ? start + size - 1 - index : start + index];
    return value;
  }

  signed(size: 1 | 2 | 4): number {
    const shift = 32 - 8 * size;
    return (this.unsigned(size) << shift) >> shift;
  }

  float32(): number {
    return this.view.getFloat32(this.skip(4), this.isLittleEndian);
  }

  float64(): number {
    return this.view.getFloat64(this.skip(8), this.isLittleEndian);
  }

  /** Moves past this ASCII text, if it comes next. */
  accept(text: string): boolean {
    const isNext = [...text].every((letter, index) => this.bytes[this.at + index] === letter.charCodeAt(0));
    if (isNext) this.at += text.length;
    return isNext;
  }

  expect(text: string): void {
    if (!this.accept(text)) throw new RangeError(`No ${text}`);
  }

  /** Each item must take a byte at least, so a damaged count costs no memory. */
  list<Item>(count: number, read: () => Item): Item[] {
    if (!(count >= 0 && count <= this.left)) throw new RangeError('Too many items');
    return Array.from({ length: count }, read);
  }
}
