import { Button, Text } from '@mantine/core';
import { IconAlertCircle, IconCircleCheck, IconClock } from '@tabler/icons-react';
import { useEffect, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { usePortalQuery } from '../common/portal.tsx';
import { pendingSignup, session, useStored } from '../session/stored.ts';
import { FormPage } from '../shell/FormPage.tsx';

const OUTCOMES = {
  paid: {
    title: 'Payment Successful!',
    icon: IconCircleCheck,
    description: 'Thank you for your purchase.',
    advice: 'We have sent your license details by email. Please check your inbox.',
  },
  waiting: {
    title: 'Confirming Your Payment',
    icon: IconClock,
    description: 'The payment provider has not confirmed it yet.',
    advice: 'You can leave this page. We will email your license details as soon as it is confirmed.',
  },
  unpaid: {
    title: 'Payment Not Completed',
    icon: IconAlertCircle,
    description: 'The payment failed, or its checkout expired.',
    advice: 'No license was issued for it. You can start again from your dashboard.',
  },
  unknown: {
    title: 'Check Your Payment',
    icon: IconClock,
    description: 'This browser cannot look up that order.',
    advice:
      'Once a payment is confirmed, its license details are sent by email and appear on your dashboard.',
  },
};

const OUTCOME_OF = {
  open: 'waiting',
  processing: 'waiting',
  paid: 'paid',
  failed: 'unpaid',
  expired: 'unpaid',
} as const;

export function PaymentSuccess(): ReactNode {
  const order_id = useSearchParams()[0].get('order') ?? '';
  const signedIn = useStored(session) !== null;
  const signup = useStored(pendingSignup);
  const order = usePortalQuery(
    'GET /api/payment/orders/:order_id',
    { order_id },
    {
      enabled: order_id !== '',
      refetchInterval: ({ state }) =>
        state.data && OUTCOME_OF[state.data.state] === 'waiting' ? 1500 : false,
    },
  );
  const paid = order.data?.state === 'paid';
  useEffect(() => {
    if (paid && signup?.unpaidPlan) pendingSignup.set({ ...signup, unpaidPlan: null });
  }, [paid, signup]);

  const unanswered = order.isError ? 'unknown' : 'waiting';
  const outcome = order.data ? OUTCOME_OF[order.data.state] : order_id ? unanswered : 'paid';
  const { advice, ...page } = OUTCOMES[outcome];
  return (
    <FormPage {...page}>
      <Text size="sm" ta="center" role="status">
        {advice}
      </Text>
      {signup && !signedIn && (
        <Button component={Link} to="/email-verification" size="md">
          Verify your email
        </Button>
      )}
      <Button
        component={Link}
        to={signedIn ? '/dashboard' : '/login'}
        size="md"
        variant={signup && !signedIn ? 'default' : 'filled'}
      >
        {signedIn ? 'Go to Dashboard' : 'Back to login'}
      </Button>
    </FormPage>
  );
}
