import { Paper } from '@mantine/core';
import type { ReactNode } from 'react';
import guide from '../content/quick-start.md?raw';
import { sectionsOf } from '../content/sections.ts';
import { Page } from '../shell/Page.tsx';
import { Slides } from './Slides.tsx';

export function QuickStart(): ReactNode {
  return (
    <Page
      title="Quick Start Guide | Resources"
      heading="Quick Start Guide"
      description="From installing Stars to your first exported figure."
      back={{ label: 'Back to Resources', to: '/resources' }}
    >
      <Paper withBorder p={{ base: 'md', sm: 'xl' }}>
        <Slides slides={sectionsOf(guide).sections} />
      </Paper>
    </Page>
  );
}
