import { Menu } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { formatNumber, plural } from '../../common/wording.ts';
import type { Mark } from '../../engine/editing/marks.ts';
import { keyOfPlace, type Place } from '../../study/edits.ts';
import { call } from '../bridge/call.ts';
import { useEngine } from '../bridge/queries.ts';
import { attempt } from '../common/notify.ts';
import type { CellMark } from '../table/editing.ts';
import type { TableEditing } from '../table/table-editing.tsx';
import { askForReason } from './Exclusions.tsx';

const LONGEST_NUMBER = 10;

function shownMark({ was, reason, text = '' }: Mark): CellMark {
  const isLong = text.length > LONGEST_NUMBER && Number.isFinite(Number(text));
  if (reason !== undefined)
    return {
      kind: 'excluded',
      note: `Excluded: ${reason}`,
      text: isLong ? formatNumber(Number(text), 5) : text,
    };
  return { kind: 'edited', note: was ? `The file has ${was}` : 'Typed in Stars' };
}

/** Typing, excluding and restoring in one table. `placeOf` gives nothing for a column that holds no values. */
export function useCellEditing(
  placeOf: (name: string, key: string) => Place | undefined,
): Required<Pick<TableEditing, 'onChange' | 'markOf' | 'cellMenu'>> {
  const { data } = useEngine('study.marks', {});
  const marks = useMemo(() => new Map(data?.map((mark) => [keyOfPlace(mark), mark])), [data]);
  const markAt = (place: Place | undefined): Mark | undefined => place && marks.get(keyOfPlace(place));

  function cellMenu({ rows, columns }: { rows: string[]; columns: string[] }): ReactNode {
    const all = rows.flatMap((name) => columns.flatMap((key) => placeOf(name, key) ?? []));
    const [excluded, included] = [true, false].map((isOut) =>
      all.filter((place) => (markAt(place)?.reason !== undefined) === isOut),
    );
    const typed = all.filter((place) => markAt(place)?.was !== undefined);
    const some = ({ length }: Place[]): string => (length === 1 ? 'this value' : plural(length, 'value'));
    const exclude = (): void =>
      askForReason(
        included.length === 1 ? `${included[0].column} of ${included[0].row}` : some(included),
        (reason) => call('study.exclude', { places: included, reason }),
      );
    return (
      <>
        {included.length > 0 && <Menu.Item onClick={exclude}>Exclude {some(included)}…</Menu.Item>}
        {excluded.length > 0 && (
          <Menu.Item
            onClick={() => attempt(call('study.restore', { places: excluded, kinds: ['excluded'] }))}
          >
            Include {some(excluded)} again
          </Menu.Item>
        )}
        {typed.length > 0 && (
          <Menu.Item onClick={() => attempt(call('study.restore', { places: typed }))}>
            Restore the file’s {typed.length === 1 ? 'value' : 'values'}
          </Menu.Item>
        )}
      </>
    );
  }

  return {
    cellMenu,
    onChange: (changes) =>
      call('study.type', {
        cells: changes.flatMap(({ row, column, text }) => {
          const place = placeOf(row, column);
          return place ? { ...place, text } : [];
        }),
      }),
    markOf(name, key) {
      const mark = markAt(placeOf(name, key));
      return mark && shownMark(mark);
    },
  };
}
