import { Group, Radio, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Plan } from '../../contract/entities.ts';
import { dollars } from '../common/format.ts';

interface PlanChoiceProps {
  plans: Plan[];
  value: string;
  onChange: (id: string) => void;
}

export function PlanChoice({ plans, value, onChange }: PlanChoiceProps): ReactNode {
  return (
    <Radio.Group label="Plan" name="plan" value={value} onChange={onChange}>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm" mt={4}>
        {plans.map(({ license_id, license_name, amount }) => (
          <Radio.Card
            key={license_id}
            value={license_id}
            p="sm"
            bd={license_id === value ? '1px solid var(--mantine-color-anchor)' : undefined}
          >
            <Group gap="sm" wrap="nowrap">
              <Radio.Indicator />
              <div>
                <Text size="sm" fw={600}>
                  {license_name}
                </Text>
                <Text size="sm" c="dimmed">
                  {dollars(amount)}/yr
                </Text>
              </div>
            </Group>
          </Radio.Card>
        ))}
      </SimpleGrid>
    </Radio.Group>
  );
}
