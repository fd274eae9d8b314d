import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { checkPasswordsMatch, NewPasswordFields } from '../common/fields.tsx';
import { Form, type Fields } from '../common/Form.tsx';
import { hasCode, useAction } from '../common/portal.tsx';
import { Notice } from '../common/states.tsx';
import { session } from '../session/stored.ts';
import { FooterLink, FormPage } from '../shell/FormPage.tsx';
import { useDelayedNavigation } from './delayed-navigation.ts';

export function ResetPassword(): ReactNode {
  const token = useSearchParams()[0].get('token') ?? '';
  const reset = useAction(
    (portal, { password }: Fields) =>
      portal('POST /api/password/reset', { token, password: password('password') }),
    { onSuccess: () => session.set(null) },
  );
  useDelayedNavigation(reset.succeeded && '/login', 2000);
  const badLink = !token || hasCode(reset.error, 'bad-link');
  return (
    <FormPage
      title="Create New Password"
      description="A new password signs you out on every browser."
      footer={<FooterLink to="/login">Back to Sign In</FooterLink>}
    >
      {reset.succeeded && <Notice tone="good">Your password has been changed. Taking you to sign in…</Notice>}
      {badLink && (
        <>
          <Notice>{reset.problem ?? 'Open this page from the link in your password recovery email.'}</Notice>
          <Button component={Link} to="/forgot-password" size="md">
            Request a new link
          </Button>
        </>
      )}
      {!reset.succeeded && !badLink && (
        <Form action={reset} submit="Reset Password" check={checkPasswordsMatch}>
          <NewPasswordFields />
        </Form>
      )}
    </FormPage>
  );
}
