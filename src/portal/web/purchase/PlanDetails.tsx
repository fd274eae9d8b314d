import { SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { plural } from '../../../common/wording.ts';
import type { Plan } from '../../contract/entities.ts';
import { DialogButton } from '../common/Dialog.tsx';
import { dollars } from '../common/format.ts';
import { Benefits } from '../pricing/Benefits.tsx';

export function PlanDetails({ plans }: { plans: Plan[] }): ReactNode {
  return (
    <DialogButton
      label="Plan Details & Features"
      title="Plan Details & Features"
      size={900}
      button={{ mr: 'auto' }}
    >
      <SimpleGrid cols={{ base: 1, sm: plans.length }} spacing="xl">
        {plans.map((plan) => (
          <Stack key={plan.license_id} gap="sm">
            <div>
              <Title order={3} fz="md">
                {plan.license_name}
              </Title>
              <Text size="sm" c="dimmed">
                {dollars(plan.amount)} per year · {plural(plan.allowed_devices, 'device')}
              </Text>
            </div>
            <Benefits plan={plan} />
            <Text fz={13} c="dimmed">
              {plan.support}
            </Text>
          </Stack>
        ))}
      </SimpleGrid>
    </DialogButton>
  );
}
