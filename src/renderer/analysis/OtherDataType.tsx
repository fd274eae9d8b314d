import { Box, Button } from '@mantine/core';
import type { ReactElement } from 'react';
import { hasSets } from '../../analysis/base/parameters.ts';
import { attempt } from '../common/notify.ts';
import { NoteLine } from '../result/Notes.tsx';
import { useDataType } from '../shell/use-data-type.ts';
import { openResult, runDraft, type Draft } from './session.ts';

/** An analysis keeps its data type when another is chosen on the left, so the screen must say that they differ. */
export function OtherDataType({ shown }: { shown: Draft }): ReactElement | null {
  const dataType = useDataType();
  const { entitlement, parameters } = shown.definition;
  if (shown.dataType === dataType || hasSets(parameters) || entitlement === 'multi-data') return null;
  const [own, chosen] = [shown.dataType, dataType].map((name) => name || 'untagged');
  function repeat(): void {
    openResult(null);
    attempt(runDraft({ ...shown, dataType }));
  }
  return (
    <Box px={12} pt={6} flex="none">
      <NoteLine level="warning" text={`This analysis is of the ${own} data, not the ${chosen} data.`}>
        <Button size="compact-xs" flex="none" onClick={repeat}>
          Run on {chosen}
        </Button>
      </NoteLine>
    </Box>
  );
}
