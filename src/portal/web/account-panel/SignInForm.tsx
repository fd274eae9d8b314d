import type { ReactNode } from 'react';
import type { Output } from '../../contract/routes.ts';
import { EmailField, PasswordField } from '../common/fields.tsx';
import { Form, type Fields } from '../common/Form.tsx';
import { hasCode, useAction } from '../common/portal.tsx';
import { useResend } from './resend.ts';

export type SignIn = Output<'POST /api/user/loginuser'>;

interface SignInFormProps {
  onSignIn: (answer: SignIn) => void;
  /** Shown under the password: the way to recover it. */
  children?: ReactNode;
}

export function SignInForm({ onSignIn, children }: SignInFormProps): ReactNode {
  const resend = useResend((email: string) => email);
  const signIn = useAction(
    (portal, { text, password }: Fields) =>
      portal('POST /api/user/loginuser', { email: text('email'), password: password('password') }),
    {
      failed: 'Login failed',
      onSuccess: (answer) => onSignIn(answer),
      onError(error, { text }) {
        if (hasCode(error, 'not-verified')) resend.run(text('email'));
      },
    },
  );
  return (
    <Form action={signIn} submit="Sign In" incomplete="Please fill in all fields">
      <EmailField autoComplete="username" />
      <PasswordField />
      {children}
    </Form>
  );
}
