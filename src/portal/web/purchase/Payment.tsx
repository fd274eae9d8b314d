import { Button } from '@mantine/core';
import { IconCreditCard } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router';
import { leaveFor } from '../common/browser.ts';
import { hasCode, useAccount, useAction } from '../common/portal.tsx';
import { Fetched, Notice } from '../common/states.tsx';
import { PLANS_FAILED, usePlans } from '../pricing/plans.ts';
import { ToLogin } from '../session/guards.tsx';
import { pendingSignup, session, useStored } from '../session/stored.ts';
import { FooterLink, FormPage } from '../shell/FormPage.tsx';
import { PAYMENT_WORDING, startCheckout } from './checkout.ts';
import { OrderSummary, YEARLY } from './OrderSummary.tsx';
import { PurchaseForm } from './PurchaseForm.tsx';

function MoreLicences({ plan }: { plan: string | null }): ReactNode {
  return (
    <Fetched query={useAccount()}>
      {(account) => <PurchaseForm account={account} initialPlan={plan} />}
    </Fetched>
  );
}

function SignupPlan({ planId }: { planId: string }): ReactNode {
  const pay = useAction((portal) => startCheckout(portal, { license_id: planId }), {
    ...PAYMENT_WORDING,
    onSuccess: leaveFor,
  });
  return (
    <Fetched query={usePlans()} failed={PLANS_FAILED} unreachable={PLANS_FAILED}>
      {({ data }) => {
        const plan = data.find(({ license_id }) => license_id === planId);
        return (
          <>
            {plan && <OrderSummary item={`1 × ${plan.license_name}`} amount={plan.amount} terms={YEARLY} />}
            {hasCode(pay.error, 'not-signed-in') ? (
              <Notice title="User session not found. Please try signing up again.">
                If your account was created, verify it and sign in, and you can pay from your dashboard.
              </Notice>
            ) : (
              <Notice>{pay.problem}</Notice>
            )}
            <Button size="md" loading={pay.pending} onClick={() => pay.run()}>
              Continue to Payment
            </Button>
          </>
        );
      }}
    </Fetched>
  );
}

export function Payment(): ReactNode {
  const [query] = useSearchParams();
  const signedIn = useStored(session) !== null;
  const unpaidPlan = useStored(pendingSignup)?.unpaidPlan;
  const forLicences = query.get('type') === 'licenses';
  if (forLicences && !signedIn) return <ToLogin />;
  if (!forLicences && !unpaidPlan) return <Navigate to="/signup" replace />;
  return (
    <FormPage
      title="Payment Details"
      icon={IconCreditCard}
      description="Check your order. Keys and the invoice arrive as soon as it is paid."
      width={520}
      footer={
        query.get('source') === 'dashboard' ? (
          <FooterLink to="/dashboard">Back to Dashboard</FooterLink>
        ) : (
          <FooterLink to="/signup">Back to Sign Up</FooterLink>
        )
      }
    >
      {forLicences ? (
        <MoreLicences plan={query.get('plan')} />
      ) : (
        unpaidPlan && <SignupPlan planId={unpaidPlan} />
      )}
    </FormPage>
  );
}
