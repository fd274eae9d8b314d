import { Anchor, Button, Text } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { RESENT, useResend } from '../account-panel/resend.ts';
import { Notice } from '../common/states.tsx';
import { pendingSignup, useStored } from '../session/stored.ts';
import { FooterLink, FormPage } from '../shell/FormPage.tsx';
import { OutboxNotice } from './local-portal.tsx';

export function VerifyEmail(): ReactNode {
  const signup = useStored(pendingSignup);
  const email = useSearchParams()[0].get('email') || signup?.email || '';
  const resend = useResend(() => email);
  return (
    <FormPage
      title="Verify Your Email"
      icon={IconMail}
      description={`Open the link that we sent to ${email || 'your address'}, then sign in.`}
      footer={
        <>
          {signup?.unpaidPlan && (
            <FooterLink before="Did the payment page not open?" to="/payment">
              Complete your payment
            </FooterLink>
          )}
          <OutboxNotice />
        </>
      }
    >
      <Notice>{email ? resend.problem : 'Email address not found. Please try signing up again.'}</Notice>
      <Notice tone="good">{resend.succeeded && RESENT}</Notice>
      <Button component={Link} to="/login" size="md">
        Continue to Sign In
      </Button>
      {email && (
        <Text size="sm" c="dimmed" ta="center">
          No mail? Look in your spam folder, or{' '}
          <Anchor component="button" inherit disabled={resend.pending} onClick={() => resend.run()}>
            resend the link
          </Anchor>
          .
        </Text>
      )}
    </FormPage>
  );
}
