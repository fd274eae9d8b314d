import type { ReactNode } from 'react';
import { EmailField } from '../common/fields.tsx';
import { Form, type Fields } from '../common/Form.tsx';
import { useAction } from '../common/portal.tsx';
import { Notice } from '../common/states.tsx';
import { FooterLink, FormPage } from '../shell/FormPage.tsx';
import { OutboxNotice } from './local-portal.tsx';

export function ForgotPassword(): ReactNode {
  const send = useAction(
    (portal, { text }: Fields) => portal('POST /api/password', { email: text('email') }),
    {
      failed: 'Failed to send reset email',
    },
  );
  return (
    <FormPage
      title="Reset Password"
      description="Enter your email address, and we will send you a link to choose a new password."
      footer={
        <>
          <FooterLink to="/login">Back to Sign In</FooterLink>
          {send.succeeded && <OutboxNotice />}
        </>
      }
    >
      <Form
        action={send}
        submit="Send Reset Link"
        incomplete="Please enter your email address"
        disabled={send.succeeded}
      >
        <EmailField disabled={send.succeeded} />
        <Notice tone="good" title="Password recovery email sent successfully!">
          {send.succeeded && 'If that address has an account, the link is on its way. It works once.'}
        </Notice>
      </Form>
    </FormPage>
  );
}
