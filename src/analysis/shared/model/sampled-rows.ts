import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import { KEPT } from '../../prepare/count-kernels.ts';

const FEWEST_ROWS = 100;
/** With more samples than this, fewer rows are taken. */
const USUAL_SAMPLES = 40;

/** The values of evenly spaced symbols: enough to tell what holds for all of them, however many there are. */
export function sampledRows(source: RowSource, columns: readonly number[], most = 1000): Float64Array[] {
  const status = source.transform?.status;
  const kept = status && Int32Array.from(status.keys()).filter((row) => status[row] === KEPT);
  const rows = kept?.length ?? source.matrix.rows;
  const count = Math.min(
    rows,
    most,
    Math.max(FEWEST_ROWS, Math.floor((most * USUAL_SAMPLES) / columns.length)),
  );
  const read = rowReader(source);
  return Array.from({ length: count }, (_, index) => {
    const place = Math.floor((index * rows) / count);
    const row = read(kept ? kept[place] : place);
    const values = new Float64Array(columns.length);
    for (let unit = 0; unit < values.length; unit++) values[unit] = row[columns[unit]];
    return values;
  });
}
