import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { MOST_WITHOUT_HEAT_MAP } from '../../analysis/shared/explore/limits.ts';
import { formatCount } from '../../common/wording.ts';
import { openResult } from '../analysis/session.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { ErrorText } from '../common/ErrorText.tsx';
import { attempt } from '../common/notify.ts';
import type { ShownResult } from '../result/shown-result.ts';
import { displaySymbols } from '../search/lists.ts';
import type { Linked } from '../table/selection.ts';

interface Props extends Pick<Linked, 'onSelect'> {
  result: ShownResult;
  term: string;
  onChoose(figureId: string): void;
}

/** The genes behind one term, each of which leads to its values, and all of them back to where they came from. */
export function TermGenes({
  result: { id: resultId, outline },
  term,
  onSelect,
  onChoose,
}: Props): ReactElement {
  const { results } = useProject();
  const { data, error } = useEngine('result.term', { resultId, term }, { version: outline.outputId });
  const symbols = data?.genes.map(({ symbol }) => symbol) ?? [];
  const sets = Object.values(outline.request.parameters).flatMap((value) =>
    Array.isArray(value) ? value : [],
  );
  const source = results.find(({ id }) => id === sets.find((set) => set.source)?.source?.resultId);
  const hasOwnVolcano = outline.figures.some(({ id }) => id === 'volcano');

  function showAtSource(): void {
    const selection = { kind: 'symbol', names: symbols, from: 'area' } as const;
    if (source) return openResult(source.id, selection);
    onChoose('volcano');
    onSelect(selection);
  }
  return (
    <Stack
      gap={6}
      p={10}
      flex={outline.plotsTerms ? 'none' : 1}
      mah={outline.plotsTerms ? '35%' : undefined}
      mih={0}
      style={{ overflowY: 'auto' }}
    >
      <ErrorText>{error?.message}</ErrorText>
      {data && !outline.plotsTerms && (
        <Text size="sm" fw={600}>
          {data.name}
        </Text>
      )}
      {data && (
        <Group gap={6}>
          <Text size="xs" c="dimmed" w="100%">
            {data.label}: {formatCount(symbols.length)}
          </Text>
          {(source ?? hasOwnVolcano) && (
            <Button
              variant="default"
              size="compact-xs"
              disabled={symbols.length === 0}
              title={source?.name}
              onClick={showAtSource}
            >
              {hasOwnVolcano || ['compare', 'volcano'].includes(source?.analysis ?? '')
                ? 'Show in the volcano'
                : 'Show in the result'}
            </Button>
          )}
          <Button
            variant="default"
            size="compact-xs"
            disabled={symbols.length === 0}
            onClick={() => attempt(displaySymbols(symbols, 'auto'))}
          >
            {symbols.length > MOST_WITHOUT_HEAT_MAP ? 'Heat map' : 'Chart'}
          </Button>
        </Group>
      )}
      <Group gap="2px 10px">
        {data?.genes.map(({ symbol, gene }) => (
          <Anchor
            key={symbol}
            component="button"
            size="xs"
            title={symbol}
            onClick={() => onSelect({ kind: 'symbol', names: [symbol], from: 'point' })}
          >
            {gene || symbol}
          </Anchor>
        ))}
      </Group>
    </Stack>
  );
}
