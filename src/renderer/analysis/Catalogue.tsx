import { Anchor, Box, SimpleGrid, Stack, Text, Title, UnstyledButton } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { type Definition, SECTION_HEADINGS } from '../../analysis/base/analysis.ts';
import { isOfCells, useProject } from '../bridge/view.ts';
import { attempt } from '../common/notify.ts';
import { goTo } from '../shell/navigation.ts';
import { startAnalysis } from './session.ts';

export function Catalogue({ definitions }: { definitions: Definition[] }): ReactElement {
  const project = useProject();
  const { datasets } = project;
  const ofCells = isOfCells(project);
  const [showsAll, setShowsAll] = useState(false);
  const suits = ({ entitlement, needs }: Definition): boolean =>
    !project.isSheet ||
    (entitlement !== 'single-cell' &&
      entitlement !== 'multi-data' &&
      (!needs || (needs === 'several-symbols' && datasets[0].symbolCount > 1)));
  const offered = definitions.filter((definition) =>
    ofCells ? definition.entitlement === 'single-cell' : showsAll || suits(definition),
  );
  const leading = offered.filter(({ entitlement }) => datasets.length > 1 && entitlement === 'multi-data');
  const sections = Map.groupBy(new Set([...leading, ...offered]), ({ section }) => section);
  return (
    <Box flex={1} p="lg" style={{ overflowY: 'auto' }}>
      <Stack gap="md" maw={1240} mx="auto">
        <Title order={1} fz="lg">
          What would you like to find out?
        </Title>
        {[...sections].map(([section, members]) => (
          <section key={section} aria-label={SECTION_HEADINGS[section]}>
            <Title order={2} fz="sm" c="dimmed" mb={6}>
              {SECTION_HEADINGS[section]}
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
        {project.isSheet && !showsAll && (
          <Anchor component="button" size="xs" ta="left" onClick={() => setShowsAll(true)}>
            Show the analyses that are meant for many measurements, as of genes or proteins
          </Anchor>
        )}
      </Stack>
    </Box>
  );
}
