import { dialectOf, type Dialect, type Separator } from '../../containers/dialect.ts';
import { readRange, type Bytes } from './bytes.ts';

export function sniffDialect(bytes: Bytes, chosen?: Separator): Dialect {
  const start = (length: number): string => readRange(bytes, 0, length).toString('latin1');
  return dialectOf({ file: bytes.name, size: bytes.size, start }, chosen);
}
