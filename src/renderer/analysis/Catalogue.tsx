import { Box, SimpleGrid, Stack, Text, Title, UnstyledButton } from '@mantine/core';
import type { ReactElement } from 'react';
import type { Definition } from '../../analysis/base/analysis.ts';
import { isOfCells, useProject } from '../bridge/view.ts';
import { attempt } from '../common/notify.ts';
import { goTo } from '../shell/navigation.ts';
import { startAnalysis } from './session.ts';

export function Catalogue({ definitions }: { definitions: Definition[] }): ReactElement {
  const project = useProject();
  const { datasets } = project;
  const ofCells = isOfCells(project);
  const offered = definitions.filter(({ entitlement }) => !ofCells || entitlement === 'single-cell');
  const leading = offered.filter(({ entitlement }) => datasets.length > 1 && entitlement === 'multi-data');
  const sections = Map.groupBy(new Set([...leading, ...offered]), ({ section }) => section);
  return (
    <Box flex={1} p="lg" style={{ overflowY: 'auto' }}>
      <Stack gap="md" maw={1240} mx="auto">
        <Title order={1} fz="lg">
          What would you like to find out?
        </Title>
        {[...sections].map(([section, members]) => (
          <section key={section} aria-label={section}>
            <Title order={2} fz="sm" c="dimmed" mb={6}>
              {section}
            </Title>
            <SimpleGrid minColWidth={220} spacing={8}>
              {members.map((definition) => (
                <UnstyledButton
                  key={definition.id}
                  className="choice-card"
                  display="flex"
                  style={{ flexDirection: 'column' }}
                  onClick={() =>
                    definition.id === 'chart' ? goTo('display') : attempt(startAnalysis(definition.id))
                  }
                >
                  <Text size="sm" fw={600}>
                    {definition.name}
                  </Text>
                  <Text size="xs" c="dimmed">
                    {definition.description}
                  </Text>
                </UnstyledButton>
              ))}
            </SimpleGrid>
          </section>
        ))}
      </Stack>
    </Box>
  );
}
