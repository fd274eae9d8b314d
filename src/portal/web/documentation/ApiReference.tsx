import { Button, Code, Stack, Text, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { DataTable } from '../common/DataTable.tsx';
import { usePortalQuery } from '../common/portal.tsx';
import { Fetched } from '../common/states.tsx';
import { slugOf } from '../content/sections.ts';
import { Page } from '../shell/Page.tsx';
import { WithContents } from '../shell/WithContents.tsx';
import classes from './documentation.module.css';
import { operationsOf, type Field, type Operation } from './openapi.ts';

function FieldTable({ label, fields }: { label: string; fields: Field[] }): ReactNode {
  if (fields.length === 0) return null;
  return (
    <DataTable
      label={label}
      items={fields}
      keyOf={({ name }) => name}
      minWidth={520}
      columns={{
        [label]: ({ name }) => <Code>{name}</Code>,
        Type: ({ type }) => type,
        Notes: ({ notes }) => notes,
      }}
    />
  );
}

function OperationView({ name, summary, access, request, response }: Operation): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className={classes.operation} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <code>{name}</code>
        <span>{summary}</span>
      </summary>
      {open && (
        <Stack pb="lg" pl={17}>
          <Text size="sm">{access}</Text>
          <FieldTable label="Request" fields={request} />
          <FieldTable label="Response" fields={response} />
        </Stack>
      )}
    </details>
  );
}

function Topics({ operations }: { operations: Operation[] }): ReactNode {
  const topics = [...new Set(operations.map(({ topic }) => topic))].map((title) => ({
    title,
    id: slugOf(title),
  }));
  return (
    <WithContents sections={topics}>
      <Text mb="xl">
        Requests and answers are JSON. Sign in with <Code>POST /api/user/loginuser</Code>, and send its token
        as <Code>Authorization: Bearer …</Code>. An error has a stable <Code>code</Code> for programs and a{' '}
        <Code>message</Code> for people.
      </Text>
      {topics.map(({ id, title }) => (
        <section key={id} id={id}>
          <Title order={2} fz={24} mb="sm">
            {title}
          </Title>
          {operations
            .filter(({ topic }) => topic === title)
            .map((operation) => (
              <OperationView key={operation.name} {...operation} />
            ))}
        </section>
      ))}
    </WithContents>
  );
}

export function ApiReference(): ReactNode {
  return (
    <Page
      title="API Reference"
      description="The API behind accounts, licenses and billing, as this portal serves it."
      back={{ label: 'Back to Resources', to: '/resources' }}
      actions={
        <Button component="a" href="/api/openapi.json" download variant="default">
          OpenAPI document
        </Button>
      }
    >
      <Fetched query={usePortalQuery('GET /api/openapi.json', {}, { staleTime: Infinity })}>
        {(document) => <Topics operations={operationsOf(document)} />}
      </Fetched>
    </Page>
  );
}
