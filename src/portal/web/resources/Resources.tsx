import { Anchor, Button, Group, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import {
  IconArrowsExchange,
  IconBook,
  IconCode,
  IconDownload,
  IconFileText,
  IconHelp,
  IconListNumbers,
  IconRocket,
  type Icon,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Card } from '../common/Card.tsx';
import { IconTile } from '../common/IconTile.tsx';
import { Row, Rows } from '../common/Rows.tsx';
import { addressOf, ANALYSIS_TEMPLATES, EXAMPLE_SYMBOLS, FILES } from '../content/downloads.ts';
import { ContactSales } from '../pricing/ContactSales.tsx';
import { Page } from '../shell/Page.tsx';
import classes from './resources.module.css';
import { SystemRequirements } from './SystemRequirements.tsx';

function Tile({
  icon,
  title,
  to,
  children,
}: {
  icon: Icon;
  title: string;
  to: string;
  children: string;
}): ReactNode {
  return (
    <Link to={to} reloadDocument={to.startsWith(addressOf(''))} className={classes.tile}>
      <IconTile icon={icon} />
      <div>
        <Title order={3} fz="md" mb={2}>
          {title}
        </Title>
        <Text size="sm" c="dimmed">
          {children}
        </Text>
      </div>
    </Link>
  );
}

function Category({ title, id, children }: { title: string; id?: string; children: ReactNode }): ReactNode {
  return (
    <section id={id}>
      <Title order={2} fz={24} lts="-0.02em" mb="md">
        {title}
      </Title>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="lg">
        {children}
      </SimpleGrid>
    </section>
  );
}

/** `files` is by format. */
function FileRow({
  title,
  detail,
  files,
}: {
  title: string;
  detail: string;
  files: Record<string, string>;
}): ReactNode {
  return (
    <Row title={title} detail={detail}>
      {Object.entries(files).map(([format, file]) => (
        <Button
          key={file}
          component="a"
          href={addressOf(file)}
          download
          aria-label={`${title}, ${format}`}
          variant="default"
          size="xs"
          leftSection={<IconDownload size={14} />}
        >
          {format}
        </Button>
      ))}
    </Row>
  );
}

function Samples(): ReactNode {
  return (
    <Category title="Sample Data & Templates" id="samples">
      <Card
        order={3}
        title="Example dataset"
        description="Put one data file and one metadata file in a folder, and open that folder in Stars."
      >
        <Rows label="Example files">
          <FileRow
            title="Example data"
            detail={`${EXAMPLE_SYMBOLS} probes in 128 leukaemia patients`}
            files={{ CSV: FILES.exampleDataCsv, Excel: FILES.exampleDataExcel }}
          />
          <FileRow
            title="Example metadata"
            detail="Lineage, subtype, sex and age"
            files={{ CSV: FILES.exampleMetadataCsv, Excel: FILES.exampleMetadataExcel }}
          />
          <FileRow
            title="Data template"
            detail="Replace its made-up values with yours"
            files={{ CSV: FILES.dataTemplate }}
          />
          <FileRow
            title="Metadata template"
            detail="A row for each sample"
            files={{ CSV: FILES.metadataTemplate }}
          />
        </Rows>
        <Text fz={13} c="dimmed">
          The example is from Chiaretti et al. (2004), Blood 103(7).{' '}
          <Anchor href={addressOf(FILES.exampleCredit)} inherit download>
            Credit and license
          </Anchor>
        </Text>
      </Card>
      <Card
        order={3}
        title="Analysis templates"
        description="Profiles with the options set for common designs. In Stars, choose Import… in the Profile menu, then make your groups: a profile replaces the current ones."
      >
        <Rows label="Analysis templates">
          {ANALYSIS_TEMPLATES.map(({ file, name, description }) => (
            <FileRow key={file} title={name} detail={description} files={{ Profile: file }} />
          ))}
        </Rows>
      </Card>
    </Category>
  );
}

export function Resources(): ReactNode {
  return (
    <Page
      title="Resources"
      description="Guides, the manual, example data and templates."
      actions={<SystemRequirements size="sm" />}
    >
      <Stack gap={56}>
        <Category title="Getting Started">
          <Tile icon={IconRocket} title="Quick Start Guide" to="/resources/quick-start-guide">
            From installing Stars to your first exported figure.
          </Tile>
          <Tile icon={IconListNumbers} title="Tutorials" to="/video-tutorials">
            Short captioned videos, one task each.
          </Tile>
        </Category>
        <Category title="Core Resources">
          <Tile icon={IconBook} title="User Manual" to="/documentation">
            Every screen and option. The same manual is inside the app.
          </Tile>
          <Tile icon={IconFileText} title="Methods (PDF)" to={addressOf(FILES.methods)}>
            What each analysis computes, for you and your reviewers.
          </Tile>
          <Tile icon={IconArrowsExchange} title="Gene ID Conversion" to="/resources/id-conversion">
            To Ensembl gene ids and symbols, in your browser. Your file is never uploaded.
          </Tile>
          <Tile icon={IconHelp} title="FAQ" to="/faq">
            Files, results and licenses: the common questions.
          </Tile>
          <Tile icon={IconCode} title="API Reference" to="/api-reference">
            Manage licenses and teams from your own systems.
          </Tile>
        </Category>
        <Samples />
        <Paper component="section" p="xl" bg="var(--stars-surface)">
          <Group justify="space-between">
            <div>
              <Title order={2} fz={22}>
                Need More Help?
              </Title>
              <Text c="dimmed">Ask us a question, or have us show you Stars.</Text>
            </div>
            <Group gap="xs">
              <Button component={Link} to="/contact-us">
                Contact Support
              </Button>
              <ContactSales label="Schedule Demo" />
            </Group>
          </Group>
        </Paper>
      </Stack>
    </Page>
  );
}
