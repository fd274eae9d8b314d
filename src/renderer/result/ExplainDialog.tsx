import { Box, Group, Modal, Stack, Table, Text, Timeline, Title } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Explanation } from '../../analysis/results/result.ts';
import { formatCount, formatNumber, listOf } from '../../common/wording.ts';
import type { MethodInput } from '../../engine/methods/index.ts';
import { useEngine } from '../bridge/queries.ts';
import type { DialogProps } from '../common/dialogs.tsx';
import { ErrorText } from '../common/ErrorText.tsx';
import { Working } from '../common/Working.tsx';

const MOST_VALUES_SHOWN = 1000;

function Heading({ children }: { children: string }): ReactElement {
  return (
    <Title order={3} fz="sm">
      {children}
    </Title>
  );
}

function Values({ name, samples, values }: Explanation['values'][number]): ReactElement {
  return (
    <Table fz="xs" verticalSpacing={1} withRowBorders={false} w="auto" flex="1 0 130px" captionSide="top">
      <Table.Caption ta="left" m={0} mb={2} px="xs" fz="xs" fw={600} c="var(--mantine-color-text)">
        {name} (n = {formatCount(values.length)}
        {values.length > MOST_VALUES_SHOWN && `, the first ${formatCount(MOST_VALUES_SHOWN)} shown`})
      </Table.Caption>
      <Table.Tbody>
        {values.slice(0, MOST_VALUES_SHOWN).map((value, index) => (
          <Table.Tr key={index}>
            <Table.Th scope="row" fw={400} c="dimmed">
              {samples[index]}
            </Table.Th>
            <Table.Td ta="right" title={String(value)} style={{ whiteSpace: 'nowrap' }}>
              {formatNumber(value, 6)}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function ExplainDialog({
  cell,
  onClose,
}: { cell: MethodInput<'result.explain'> } & DialogProps): ReactElement {
  const { data, error } = useEngine('result.explain', cell, { version: 'once' });
  const reasons = Map.groupBy(data?.leftOut ?? [], ({ reason }) => reason);
  return (
    <Modal opened title={data?.title ?? 'Explain this number'} size={920} onClose={onClose}>
      <ErrorText>{error?.message}</ErrorText>
      {!data && !error && <Working h={200} />}
      {data && (
        <Group align="flex-start" wrap="nowrap" gap="lg" style={{ overflowWrap: 'anywhere' }}>
          <Stack flex={1} gap="sm">
            <Heading>How this number came about</Heading>
            <Timeline
              active={data.steps.length}
              bulletSize={20}
              lineWidth={2}
              styles={{ item: { '--mantine-spacing-xl': '14px' } }}
            >
              {data.steps.map(({ title, text }, index) => (
                <Timeline.Item key={index} bullet={<Text fz={11}>{index + 1}</Text>}>
                  <Text size="sm" fw={600}>
                    {title}
                  </Text>
                  <Text size="sm">{text}</Text>
                </Timeline.Item>
              ))}
            </Timeline>
          </Stack>
          <Stack w={380} flex="none" gap="xs" display={data.values.length === 0 ? 'none' : undefined}>
            <Heading>Values used</Heading>
            <Box
              mah={320}
              py={6}
              bg="var(--stars-surface)"
              bdrs="md"
              tabIndex={0}
              role="group"
              aria-label="Values used"
              style={{ overflow: 'auto' }}
            >
              <Group align="flex-start" gap="xs">
                {data.values.map((values, index) => (
                  <Values key={index} {...values} />
                ))}
              </Group>
            </Box>
            <Heading>Left out</Heading>
            {reasons.size === 0 && <Text size="sm">No sample was left out.</Text>}
            {[...reasons].map(([reason, samples]) => (
              <Text key={reason} size="sm">
                {listOf(
                  samples.map(({ sample }) => sample),
                  40,
                )}
                : {reason}.
              </Text>
            ))}
          </Stack>
        </Group>
      )}
    </Modal>
  );
}
