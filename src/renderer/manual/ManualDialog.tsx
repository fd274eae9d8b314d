import { Box, Highlight, Modal, NavLink, Stack, Text, TextInput, Title, UnstyledButton } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { plural } from '../../common/wording.ts';
import { ManualText } from '../../ui/manual/ManualText.tsx';
import { searchManual, SHORTEST_SEARCH } from '../../ui/manual/search.ts';
import { MANUAL } from '../../ui/manual/sections.ts';
import type { DialogProps } from '../common/dialogs.tsx';

export function ManualDialog({ start, onClose }: { start: string } & DialogProps): ReactElement {
  const [sectionId, setSectionId] = useState(start);
  const [term, setTerm] = useState('');
  const section = MANUAL.find(({ id }) => id === sectionId) ?? MANUAL[0];
  const matches = term.trim().length >= SHORTEST_SEARCH ? searchManual(MANUAL, term) : null;

  function show(id: string): void {
    setSectionId(id);
    setTerm('');
  }

  return (
    <Modal opened title="User manual" size={1120} yOffset="4vh" onClose={onClose}>
      <div className="row" style={{ height: 'calc(92vh - 84px)', gap: 24 }}>
        <Stack
          w={210}
          flex="none"
          gap={0}
          component="nav"
          aria-label="Sections"
          style={{ overflowY: 'auto' }}
        >
          <TextInput
            data-autofocus
            mb="xs"
            aria-label="Search the manual"
            placeholder="Search the manual"
            leftSection={<IconSearch size={14} />}
            value={term}
            onChange={(event) => setTerm(event.currentTarget.value)}
          />
          {MANUAL.map(({ id, title }) => (
            <NavLink
              key={id}
              component="button"
              py={5}
              bdrs="sm"
              label={title}
              active={!matches && id === section.id}
              onClick={() => show(id)}
            />
          ))}
        </Stack>
        <Box
          key={matches ? '' : section.id}
          component="article"
          flex={1}
          miw={0}
          pr="md"
          tabIndex={0}
          style={{ overflowY: 'auto' }}
        >
          {matches ? (
            <Stack gap="xs">
              <Text size="sm" role="status">
                {matches.length > 0
                  ? plural(matches.length, 'result')
                  : 'No results found. Try another word.'}
              </Text>
              {matches.map(({ id, title, snippet }) => (
                <UnstyledButton key={id} className="choice-card" onClick={() => show(id)}>
                  <Text fw={600}>{title}</Text>
                  <Highlight size="sm" highlight={term.trim()}>
                    {snippet}
                  </Highlight>
                </UnstyledButton>
              ))}
            </Stack>
          ) : (
            <>
              <Title order={2} mb="sm">
                {section.title}
              </Title>
              <ManualText content={section.content} onSection={show} />
            </>
          )}
        </Box>
      </div>
    </Modal>
  );
}
