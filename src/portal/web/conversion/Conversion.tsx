import { Button, FileInput, Group, Stack, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { StarsError } from '../../../common/errors.ts';
import { findIds } from '../../../analysis/base/genes/find-ids.ts';
import { idTableOf, type IdTable } from '../../../analysis/base/genes/id-tables.ts';
import type { Library } from '../../../analysis/base/genes/pack.ts';
import { TABLE_ENDINGS } from '../../../common/file-endings.ts';
import { formatCount } from '../../../common/wording.ts';
import { checkGridSize, readGrids } from '../../../containers/grids.ts';
import { saveFile } from '../common/browser.ts';
import { Card } from '../common/Card.tsx';
import { DataTable } from '../common/DataTable.tsx';
import { Loading, Notice } from '../common/states.tsx';
import { Page } from '../shell/Page.tsx';
import { ChoiceFields } from './ChoiceFields.tsx';
import { convertSheet, type Choices, type Converted } from './convert-sheet.ts';
import { identifierPacks, platformPack } from './packs.ts';
import { csvOf, excelOf } from './downloads.ts';

const MOST_SHOWN = 20;

interface Loaded {
  name: string;
  tables: IdTable[];
  library: Library;
}

function problemOf(error: unknown): string {
  return error instanceof StarsError ? error.message : 'The file could not be read. Choose it again.';
}

function Outcomes({ label, outcomes }: { label: string; outcomes: Converted['outcomes'] }): ReactNode {
  if (outcomes.length === 0) return null;
  const items = [...outcomes.slice(0, MOST_SHOWN).entries()];
  return (
    <div>
      <Text fw={600} size="sm">
        {label}: {outcomes.length > MOST_SHOWN && `the first ${MOST_SHOWN} of `}
        {formatCount(outcomes.length)}
      </Text>
      <DataTable
        label={label}
        items={items}
        keyOf={([at]) => String(at)}
        minWidth={520}
        columns={{
          Id: ([, { id }]) => id,
          Status: ([, { status }]) => status,
          Symbol: ([, { symbol, candidates }]) => symbol || candidates.replaceAll(';', ' or '),
          'Ensembl gene': ([, outcome]) => outcome.ensembl_gene_id.replaceAll(';', ', '),
        }}
      />
    </div>
  );
}

function Result({ name, tables, library }: Loaded): ReactNode {
  const [choices, setChoices] = useState<Choices>(() => findIds(tables, library));
  const converted = useMemo(() => {
    try {
      return convertSheet(tables, choices, library);
    } catch (error) {
      return problemOf(error);
    }
  }, [tables, choices, library]);
  const stem = `${name.replace(/\.\w+$/, '')}_converted`;
  const having = ({ outcomes }: Converted, ...statuses: string[]): Converted['outcomes'] =>
    outcomes.filter(({ status }) => statuses.includes(status));
  return (
    <Card title="Result">
      <Stack>
        <ChoiceFields tables={tables} library={library} choices={choices} onChange={setChoices} />
        {typeof converted === 'string' ? (
          <Notice>{converted}</Notice>
        ) : (
          <>
            <Notice tone="good">{converted.summary}</Notice>
            <Group gap="xs">
              <Button
                leftSection={<IconDownload size={16} />}
                onClick={() => void excelOf(converted.rows).then((book) => saveFile(`${stem}.xlsx`, book))}
              >
                Download Excel
              </Button>
              <Button
                variant="default"
                leftSection={<IconDownload size={16} />}
                onClick={() => saveFile(`${stem}.csv`, csvOf(converted.rows))}
              >
                Download CSV
              </Button>
            </Group>
            <Outcomes label="Not converted" outcomes={having(converted, 'ambiguous', 'unmapped')} />
            <Outcomes label="Converted" outcomes={having(converted, 'mapped', 'alias')} />
          </>
        )}
      </Stack>
    </Card>
  );
}

export function Conversion(): ReactNode {
  const [{ file, platform, turn }, setFiles] = useState<{
    file?: File | null;
    platform?: File | null;
    turn: number;
  }>({ turn: 0 });
  const { data, error, isFetching } = useQuery({
    queryKey: ['conversion', turn],
    enabled: Boolean(file),
    gcTime: 0,
    staleTime: Infinity,
    retry: false,
    structuralSharing: false,
    async queryFn(): Promise<Loaded | null> {
      if (!file) return null;
      const packs = [...(await identifierPacks()), ...(platform ? [await platformPack(platform)] : [])];
      checkGridSize(file.name, file.size);
      const library: Library = () => packs;
      const grids = await readGrids(file.name, new Uint8Array(await file.arrayBuffer()));
      return { name: file.name, tables: grids.map((grid) => idTableOf(grid, library)), library };
    },
  });
  return (
    <Page
      title="Gene ID Conversion"
      description="Convert gene, protein, transcript and probe ids to Ensembl gene ids and symbols, for human, mouse and rat."
      narrow
    >
      <Stack gap="lg">
        <Card
          title="Your file"
          description="It is converted in this browser. It is never uploaded, and our servers store nothing of it."
        >
          <Stack>
            <FileInput
              label="Table with a column of ids"
              description="CSV, text, Excel, OpenDocument, Parquet, SPSS or Stata. Your other columns are kept."
              placeholder="Choose a file"
              accept={[...TABLE_ENDINGS, 'gz'].map((ending) => `.${ending}`).join()}
              value={file ?? null}
              onChange={(chosen) => setFiles({ file: chosen, platform, turn: turn + 1 })}
            />
            <FileInput
              label="GEO platform table, for array probes"
              description="Optional. On the platform’s page at GEO, choose “Download full table”."
              placeholder="Choose a file"
              accept=".txt,.tsv,.annot,.soft,.gz"
              value={platform ?? null}
              onChange={(chosen) => setFiles({ file, platform: chosen, turn: turn + 1 })}
            />
            <Notice>{error && problemOf(error)}</Notice>
          </Stack>
        </Card>
        {isFetching && <Loading label="Reading..." />}
        {data && <Result key={turn} {...data} />}
        <Text size="sm" c="dimmed">
          An id that could mean several genes is listed with its candidates, and none is picked for you. A
          protein group such as P1;P2 converts when its members are one gene. The tables are from NCBI Gene,
          Ensembl and UniProt.
        </Text>
      </Stack>
    </Page>
  );
}
