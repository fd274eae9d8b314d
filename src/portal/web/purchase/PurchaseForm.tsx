import { NativeSelect, NumberInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { MAX_SEATS } from '../../contract/constants.ts';
import type { Account } from '../../contract/entities.ts';
import { leaveFor } from '../common/browser.ts';
import { Form, type Fields } from '../common/Form.tsx';
import { useAction } from '../common/portal.tsx';
import { Empty, Fetched } from '../common/states.tsx';
import { isPaid, PLANS_FAILED, usePlans } from '../pricing/plans.ts';
import { startCheckout } from './checkout.ts';
import { OrderSummary, YEARLY } from './OrderSummary.tsx';
import { PlanChoice } from './PlanChoice.tsx';

interface PurchaseFormProps {
  account: Account;
  initialPlan?: string | null;
  onCancel?: () => void;
}

export function PurchaseForm({ account, initialPlan, onCancel }: PurchaseFormProps): ReactNode {
  const plans = usePlans();
  const onSale = plans.data?.data.filter(isPaid) ?? [];
  const [planId, setPlanId] = useState(initialPlan);
  const plan = onSale.find(({ license_id }) => license_id === planId) ?? onSale.at(0);
  const [typed, setTyped] = useState<number | string>(1);
  const quantity = Number(typed);
  const organizations = account.organizations.filter(({ my_role }) => my_role === 'admin');
  const buy = useAction(
    (portal, { text }: Fields) =>
      startCheckout(portal, {
        license_id: plan?.license_id,
        quantity,
        organization_id: text('organization') || undefined,
      }),
    { failed: 'Failed to initiate payment. Please try again.', onSuccess: leaveFor },
  );
  return (
    <Fetched query={plans} failed={PLANS_FAILED} unreachable={PLANS_FAILED}>
      {() =>
        plan ? (
          <Form action={buy} submit="Continue to Payment" onCancel={onCancel}>
            <PlanChoice plans={onSale} value={plan.license_id} onChange={setPlanId} />
            <NumberInput
              label="Number of licenses"
              description={`One for each person. For more than ${MAX_SEATS}, contact sales.`}
              value={typed}
              onChange={setTyped}
              min={1}
              clampBehavior="none"
              max={MAX_SEATS}
              allowDecimal={false}
              allowNegative={false}
              hideControls
              required
            />
            {organizations.length > 0 && (
              <NativeSelect
                name="organization"
                label="Buy for"
                data={[
                  ...organizations.map(({ id, name }) => ({ value: id, label: name })),
                  { value: '', label: 'Myself' },
                ]}
              />
            )}
            <OrderSummary
              item={`${quantity} × ${plan.license_name}`}
              amount={quantity * plan.amount}
              terms={YEARLY}
            />
          </Form>
        ) : (
          <Empty title="No paid plan is on sale" />
        )
      }
    </Fetched>
  );
}
