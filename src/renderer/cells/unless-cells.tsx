/** Prepare and Display work on samples. For single cells they point to where that work is done instead. */
import { Button, Menu } from '@mantine/core';
import { IconChartDots, IconChevronDown } from '@tabler/icons-react';
import type { ReactElement, ReactNode } from 'react';
import { hasSteps } from '../../analysis/base/steps.ts';
import { isOfCells, useProject } from '../bridge/view.ts';
import { Guidance } from '../common/Guidance.tsx';
import { DisplaySection } from '../display/DisplaySection.tsx';
import { PrepareSection } from '../prepare/PrepareSection.tsx';
import { useSteps } from '../prepare/use-steps.ts';
import { DeleteListItems } from '../search/DeleteListItems.tsx';
import { goTo } from '../shell/navigation.ts';

function ToAnalysis({
  title,
  text,
  children,
}: {
  title: string;
  text: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <Guidance icon={IconChartDots} title={title} text={text}>
      <Button onClick={() => goTo('analysis')}>Go to Analysis</Button>
      {children}
    </Guidance>
  );
}

export function PrepareUnlessCells(): ReactElement {
  const { steps } = useSteps();
  // Steps that are on, as from a profile, stop the analyses of cells and must stay within reach.
  if (!isOfCells(useProject()) || hasSteps(steps)) return <PrepareSection />;
  return (
    <ToAnalysis
      title="Single cells need no preparation"
      text="“Cell clusters” filters and normalises them itself. Its options set the filters, and its figures show the cells’ quality."
    />
  );
}

export function DisplayUnlessCells(): ReactElement {
  const project = useProject();
  if (!isOfCells(project)) return <DisplaySection />;
  return (
    <ToAnalysis
      title="Genes are shown on the map of cells"
      text="In “Cell clusters”, type a name under “Show a gene” to see it on the map and in each cluster."
    >
      {project.configuration.lists.length > 0 && (
        <Menu>
          <Menu.Target>
            <Button variant="default" rightSection={<IconChevronDown size={14} />}>
              Lists
            </Button>
          </Menu.Target>
          <Menu.Dropdown maw={360} mah="40vh" style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
            <DeleteListItems />
          </Menu.Dropdown>
        </Menu>
      )}
    </ToAnalysis>
  );
}
