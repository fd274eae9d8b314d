import { Box, Tabs } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useProjectDetails } from '../bridge/lookups.ts';
import { isOfCells, useProject } from '../bridge/view.ts';
import { ReceiptView } from '../import/ReceiptView.tsx';
import { NOTHING_SELECTED, type Selection } from '../table/selection.ts';
import { EditList } from './EditList.tsx';
import { Exclusions } from './Exclusions.tsx';
import { DesignPanel } from '../design/DesignPanel.tsx';
import { SampleTable } from './SampleTable.tsx';
import { ValueTable } from './ValueTable.tsx';

export function DataSection(): ReactElement {
  const project = useProject();
  const details = useProjectDetails();
  const [selection, setSelection] = useState<Selection>(NOTHING_SELECTED);
  const linked = { selection, onSelect: setSelection };
  return (
    <>
      <Tabs key={project.id} defaultValue="metadata" keepMounted={false} className="fill">
        <Tabs.List px={4}>
          <Tabs.Tab value="metadata">Samples</Tabs.Tab>
          {!project.isSheet && <Tabs.Tab value="data">Values</Tabs.Tab>}
          <Tabs.Tab value="receipt">Import receipt</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="metadata" className="row">
          <SampleTable label="Samples" {...linked} />
        </Tabs.Panel>
        <Tabs.Panel value="data" className="row">
          <ValueTable {...linked} />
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
        <EditList hint="Type over a cell to correct it, or right-click it to exclude its value. A column’s name, type and levels are under the arrow in its heading. Your files are never changed." />
      </div>
    </>
  );
}
