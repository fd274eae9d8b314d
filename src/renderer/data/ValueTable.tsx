import type { ReactElement } from 'react';
import { LIVE } from '../bridge/queries.ts';
import { isOfCells, useProject } from '../bridge/view.ts';
import { useDataType } from '../shell/use-data-type.ts';
import { DataTable } from '../table/DataTable.tsx';
import type { Linked } from '../table/selection.ts';
import { useCellEditing } from './use-cell-editing.tsx';

const SAMPLE = 'sample:';

/** The chosen data type's matrix, with its edits. */
export function ValueTable(linked: Linked): ReactElement {
  const project = useProject();
  const dataType = useDataType();
  const cells = useCellEditing((column, key) =>
    key.startsWith(SAMPLE) ? { row: key.slice(SAMPLE.length), column, dataType } : undefined,
  );
  return (
    <DataTable
      {...linked}
      label="Values"
      source={{ kind: 'data', of: 'project', dataType }}
      version={LIVE}
      struckOut={new Set(project.exclusions.map(({ sample }) => sample))}
      editing={isOfCells(project) ? undefined : { ...cells, canEdit: (key) => key.startsWith(SAMPLE) }}
    />
  );
}
