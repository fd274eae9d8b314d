import { Button, Group, Modal, Stack, Table, Text } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { PUBLISHED, PUBLISHED_TITLES, SPECIES, type PackInfo } from '../../analysis/base/genes/pack.ts';
import { capitalised, listOf, plural } from '../../common/wording.ts';
import { call, desktop } from '../bridge/call.ts';
import { refreshLiveQueries, useEngine } from '../bridge/queries.ts';
import { showDialog, type DialogProps } from '../common/dialogs.tsx';
import { ErrorText } from '../common/ErrorText.tsx';
import { IconButton } from '../common/IconButton.tsx';
import { useClosingSignal } from '../common/use-closing-signal.ts';
import { useSubmit } from '../common/use-submit.ts';
import { JobProgress } from '../shell/JobProgress.tsx';

const FILES = {
  gmt: {
    title: 'Import gene sets (GMT)',
    filters: [{ name: 'Gene sets', extensions: ['gmt', 'gz', 'txt'] }],
  },
  platform: {
    title: 'Import a GEO platform table',
    filters: [{ name: 'Platform tables', extensions: ['txt', 'tsv', 'annot', 'soft', 'gz'] }],
  },
};

function AnnotationsDialog({
  onAdded,
  onClose,
}: { onAdded?(pack: PackInfo): void } & DialogProps): ReactElement {
  const { data } = useEngine('annotations.list', {});
  const packs = data?.packs ?? [];
  const { isBusy, problem, submit } = useSubmit(refreshLiveQueries);
  const closing = useClosingSignal();

  async function importFile(source: keyof typeof FILES): Promise<void> {
    const file = await desktop('pickFile', FILES[source]);
    if (file === null) return;
    const pack = await call('annotations.import', { file, source });
    onAdded?.(pack);
  }
  async function download(
    source: (typeof PUBLISHED)[number],
    species: (typeof SPECIES)[number],
  ): Promise<void> {
    const pack = await call('annotations.download', { source, species }, closing());
    onAdded?.(pack);
  }

  return (
    <Modal opened title="Gene annotations" size={820} onClose={onClose} closeOnClickOutside={!isBusy}>
      <Stack gap="sm">
        <Text size="sm">
          Stars tests and converts genes on this computer. A download fetches a whole file from its publisher,
          and sends nothing about your data. Earlier releases are kept, so that results can be repeated.
        </Text>
        <Table fz="sm" aria-label="Downloads">
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Source</Table.Th>
              {SPECIES.map((species) => (
                <Table.Th key={species}>{capitalised(species)}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {PUBLISHED.map((source) => (
              <Table.Tr key={source}>
                <Table.Th scope="row" fw={400}>
                  {PUBLISHED_TITLES[source]}
                  {source === 'identifiers' && ', in full, with array probes'}
                </Table.Th>
                {SPECIES.map((species) => {
                  const verb = packs.some((pack) => pack.source === source && pack.species === species)
                    ? 'Update'
                    : 'Download';
                  return (
                    <Table.Td key={species}>
                      <Button
                        variant="default"
                        size="compact-xs"
                        disabled={isBusy}
                        aria-label={`${verb} ${PUBLISHED_TITLES[source]} for ${species}`}
                        onClick={() => submit(() => download(source, species))}
                      >
                        {verb}
                      </Button>
                    </Table.Td>
                  );
                })}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
        <Group gap="xs">
          {(['gmt', 'platform'] as const).map((source) => (
            <Button
              key={source}
              variant="default"
              disabled={isBusy}
              onClick={() => submit(() => importFile(source))}
            >
              {FILES[source].title}…
            </Button>
          ))}
        </Group>
        <JobProgress />
        <ErrorText>
          {problem ?? (data?.damaged.length ? `Damaged, and not used: ${listOf(data.damaged)}.` : null)}
        </ErrorText>
        <Text size="xs" fw={600}>
          On this computer, the latest first
        </Text>
        {packs.map(({ key, title, species, release, count, credit, isBundled }) => (
          <Group key={key} wrap="nowrap" gap="xs">
            <div style={{ flex: 1, overflowWrap: 'anywhere' }}>
              <Text size="sm">
                {[title, species].filter(Boolean).join(', ')} ({release})
              </Text>
              <Text size="xs" c="dimmed">
                {plural(count, 'entry', 'entries')}. {credit}.{isBundled && ' Comes with Stars.'}
              </Text>
            </div>
            {!isBundled && (
              <IconButton
                label={`Remove ${title} (${release})`}
                icon={IconTrash}
                onClick={() => submit(() => call('annotations.remove', { key }))}
              />
            )}
          </Group>
        ))}
      </Stack>
    </Modal>
  );
}

export function showAnnotations(onAdded?: (pack: PackInfo) => void): void {
  showDialog('annotations', (onClose) => <AnnotationsDialog onAdded={onAdded} onClose={onClose} />);
}
