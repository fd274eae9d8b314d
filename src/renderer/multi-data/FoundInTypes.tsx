import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { formatCount } from '../../common/wording.ts';
import { startAnalysis } from '../analysis/session.ts';
import { attempt } from '../common/notify.ts';
import { Gate } from '../licence/Gate.tsx';
import { useNavigation } from '../shell/navigation.ts';
import { useDataType } from '../shell/use-data-type.ts';
import { typeLabel } from './type-names.ts';

interface Props {
  query: string;
  types: readonly { dataType: string; count: number }[];
}

/** What a search finds in each data type, and the way to any one of them or to all. */
export function FoundInTypes({ query, types }: Props): ReactElement {
  const shown = useDataType();
  return (
    <Group gap={6} px={12} pb={6} flex="none" role="group" aria-label="Found in each data type">
      <Text size="xs" c="dimmed">
        Found
      </Text>
      {types.map(({ dataType, count }) => (
        <Button
          key={dataType}
          size="compact-xs"
          variant={dataType === shown ? 'light' : 'default'}
          aria-pressed={dataType === shown}
          onClick={() => useNavigation.setState({ dataType })}
        >
          {formatCount(count)} in {typeLabel(dataType)}
        </Button>
      ))}
      <Gate entitlement="multi-data">
        <Button
          size="compact-xs"
          variant="subtle"
          disabled={types.every(({ count }) => count === 0)}
          onClick={() => attempt(startAnalysis('cross-chart', { parameters: { find: query } }))}
        >
          Show side by side
        </Button>
      </Gate>
    </Group>
  );
}
