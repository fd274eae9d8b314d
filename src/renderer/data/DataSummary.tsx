import { NativeSelect, Text } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { formatCount, plural } from '../../common/wording.ts';
import { call } from '../bridge/call.ts';
import { useProject } from '../bridge/view.ts';
import { IconButton } from '../common/IconButton.tsx';
import { attempt } from '../common/notify.ts';
import { Panel } from '../common/Panel.tsx';
import { importAgain } from '../import/start-import.tsx';
import { typeLabel } from '../multi-data/type-names.ts';
import { PreparationLink } from '../prepare/PreparationLink.tsx';
import { useNavigation } from '../shell/navigation.ts';
import { useDataType } from '../shell/use-data-type.ts';
import { ScaleSelect } from './ScaleSelect.tsx';

export function DataSummary(): ReactElement {
  const { datasets, sampleCount, exclusions, isTyped, isSheet } = useProject();
  const dataType = useDataType();
  const {
    symbolCount,
    ofCells,
    sampleCount: measured,
    scale,
  } = datasets.find((dataset) => dataset.dataType === dataType) ?? datasets[0];
  return (
    <Panel
      title="Data"
      actions={
        !isTyped && <IconButton label="Import changed files" icon={IconRefresh} onClick={importAgain} />
      }
    >
      {datasets.length > 1 && (
        <NativeSelect
          label="Data type"
          data={datasets.map((dataset) => ({
            value: dataset.dataType,
            label: typeLabel(dataset.dataType),
          }))}
          value={dataType}
          onChange={(event) => useNavigation.setState({ dataType: event.currentTarget.value })}
        />
      )}
      <Text size="sm">
        {isSheet ? `${plural(symbolCount, 'measurement')} in ` : `${plural(symbolCount, 'symbol')} × `}
        {measured < sampleCount && `${formatCount(measured)} of `}
        {plural(sampleCount, ofCells ? 'cell' : 'sample')}
        {exclusions.length > 0 && `, ${exclusions.length}\u00a0excluded`}
      </Text>
      {(!isSheet || scale !== 'linear') && (
        <ScaleSelect
          dataType={dataType}
          value={scale}
          onChange={(chosen) => attempt(call('project.setScale', { dataType, scale: chosen }))}
        />
      )}
      <PreparationLink />
    </Panel>
  );
}
