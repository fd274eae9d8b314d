import { Box, Tabs } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useProjectDetails } from '../bridge/lookups.ts';
import { isOfCells, useProject } from '../bridge/view.ts';
import { ReceiptView } from '../import/ReceiptView.tsx';
import { useDataType } from '../shell/use-data-type.ts';
import { DataTable } from '../table/DataTable.tsx';
import { NOTHING_SELECTED, type Selection } from '../table/selection.ts';
import { Exclusions } from './Exclusions.tsx';
import { DesignPanel } from '../design/DesignPanel.tsx';

export function DataSection(): ReactElement {
  const project = useProject();
  const { importId, exclusions } = project;
  const dataType = useDataType();
  const details = useProjectDetails();
  const [selection, setSelection] = useState<Selection>(NOTHING_SELECTED);
  const shared = {
    version: importId,
    selection,
    onSelect: setSelection,
    struckOut: new Set(exclusions.map(({ sample }) => sample)),
  };
  return (
    <>
      <Tabs defaultValue="metadata" keepMounted={false} className="fill">
        <Tabs.List px={4}>
          <Tabs.Tab value="metadata">Samples</Tabs.Tab>
          <Tabs.Tab value="data">Values</Tabs.Tab>
          <Tabs.Tab value="receipt">Import receipt</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="metadata" className="row">
          <DataTable label="Samples" source={{ kind: 'metadata', of: 'project' }} {...shared} />
        </Tabs.Panel>
        <Tabs.Panel value="data" className="row">
          <DataTable label="Values" source={{ kind: 'data', of: 'project', dataType }} {...shared} />
        </Tabs.Panel>
        <Tabs.Panel value="receipt" tabIndex={0} style={{ overflowY: 'auto' }}>
          <Box p="md" maw={820}>
            {details && <ReceiptView receipt={details.receipt} ofCells={isOfCells(project)} />}
          </Box>
        </Tabs.Panel>
      </Tabs>
      <div className="side right">
        <DesignPanel />
        <Exclusions selected={selection.kind === 'sample' ? selection.names : []} />
      </div>
    </>
  );
}
