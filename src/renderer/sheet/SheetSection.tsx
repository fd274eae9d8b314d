import { Tabs } from '@mantine/core';
import { useRef, useState, type ReactElement } from 'react';
import type { Layout } from '../../formats/typed/sheet.ts';
import { useProject } from '../bridge/view.ts';
import { EditList } from '../data/EditList.tsx';
import { Exclusions } from '../data/Exclusions.tsx';
import { SampleTable } from '../data/SampleTable.tsx';
import { DesignPanel } from '../design/DesignPanel.tsx';
import { NextStep } from './NextStep.tsx';
import { SheetGrid, type SheetGridHandle } from './SheetGrid.tsx';
import { SheetSettings } from './SheetSettings.tsx';
import { useSheet } from './use-sheet.ts';

/** The Data section of a project that was typed or pasted. */
export function SheetSection(): ReactElement | null {
  const { exclusions, sampleCount } = useProject();
  const { view, ...sheet } = useSheet();
  const grid = useRef<SheetGridHandle>(null);
  const [chosen, setChosen] = useState<Layout>();
  const [tab, setTab] = useState<string | null>('sheet');
  function chooseLayout(layout: Layout): void {
    setChosen(layout);
    if (sampleCount === 0) grid.current?.show({ row: 0, column: 0 });
  }
  if (!view) return null;
  return (
    <>
      <Tabs value={tab} onChange={setTab} keepMounted={false} className="fill">
        <Tabs.List px={4}>
          <Tabs.Tab value="sheet">Sheet</Tabs.Tab>
          <Tabs.Tab value="study">As analysed</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="sheet" className="fill">
          <SheetGrid ref={grid} view={view} chosen={chosen} onDerived={() => setTab('study')} {...sheet} />
          <NextStep view={view} change={sheet.change} onShow={(place) => grid.current?.show(place)} />
        </Tabs.Panel>
        <Tabs.Panel value="study" className="row">
          <SampleTable label="As analysed" />
        </Tabs.Panel>
      </Tabs>
      <div className="side right">
        <SheetSettings view={view} change={sheet.change} onChooseLayout={chooseLayout} />
        {view.sheet.layout === 'subjects' && sampleCount > 0 && <DesignPanel />}
        {exclusions.length > 0 && <Exclusions selected={[]} />}
        <EditList />
      </div>
    </>
  );
}
