import { Tabs, Text, type ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { DataTable } from '../common/DataTable.tsx';
import { DialogButton } from '../common/Dialog.tsx';

type Requirement = [part: string, minimum: string, recommended: string];

const EITHER: Requirement[] = [
  ['Memory', '8 GB', '16 GB or more'],
  ['Storage', '256 GB SSD, 10 GB free', '512 GB SSD'],
  ['Display', '1920 × 1080', '1920 × 1080 or higher'],
];

const SYSTEMS: Record<string, Requirement[]> = {
  Windows: [
    ['System', 'Windows 11, 64-bit', 'Windows 11, 64-bit'],
    ['Processor', 'Intel Core i5, 10th generation', 'Intel Core i7, 11th generation, 2.5 GHz'],
    ['Graphics', 'Integrated', 'Dedicated, with 4 GB'],
    ...EITHER,
  ],
  macOS: [
    ['System', 'macOS 13', 'macOS 13 or later'],
    ['Processor', 'Apple M1, or Intel', 'Apple M1 or later'],
    ...EITHER,
  ],
};

export function SystemRequirements(button: ButtonProps): ReactNode {
  return (
    <DialogButton label="System Requirements" title="System Requirements" size="lg" button={button}>
      <Tabs defaultValue="Windows">
        <Tabs.List mb="sm">
          {Object.keys(SYSTEMS).map((system) => (
            <Tabs.Tab key={system} value={system}>
              {system}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {Object.entries(SYSTEMS).map(([system, requirements]) => (
          <Tabs.Panel key={system} value={system}>
            <DataTable
              label={`${system} requirements`}
              items={requirements}
              keyOf={([part]) => part}
              columns={{ Part: (row) => row[0], Minimum: (row) => row[1], Recommended: (row) => row[2] }}
            />
          </Tabs.Panel>
        ))}
      </Tabs>
      <Text size="sm" c="dimmed" mt="md">
        Analyses run offline. A paid license needs the internet to activate, and once in 30 days after that.
      </Text>
    </DialogButton>
  );
}
