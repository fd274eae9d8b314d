import { Button } from '@mantine/core';
import { IconCircleCheck, IconMailQuestion } from '@tabler/icons-react';
import { useEffect, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { RESENT, useResend } from '../account-panel/resend.ts';
import { EmailField } from '../common/fields.tsx';
import { Form, type Fields } from '../common/Form.tsx';
import { hasCode, useAction } from '../common/portal.tsx';
import { Loading, Notice } from '../common/states.tsx';
import { FooterLink, FormPage } from '../shell/FormPage.tsx';

function NewLink(): ReactNode {
  const resend = useResend(({ text }: Fields) => text('email'));
  return (
    <Form action={resend} submit="Send a new link" incomplete="Please enter your email address">
      <EmailField />
      <Notice tone="good">{resend.succeeded && RESENT}</Notice>
    </Form>
  );
}

export function EmailVerified(): ReactNode {
  const [query, setQuery] = useSearchParams();
  const token = query.get('token');
  const { run, error, problem } = useAction(
    (portal, sent: string) => portal('POST /api/user/verify-email', { token: sent }),
    // The token works once: with it gone from the address, a reload shows the confirmation again.
    { onSuccess: () => setQuery({}, { replace: true }) },
  );
  useEffect(() => {
    if (token) run(token);
  }, [token, run]);

  if (!token) {
    return (
      <FormPage
        title="Email Verified"
        icon={IconCircleCheck}
        description="Your account is ready. Sign in to get your key and download Stars."
      >
        <Button component={Link} to="/login" size="md">
          Back to Login
        </Button>
      </FormPage>
    );
  }
  return (
    <FormPage
      title={problem ? 'Verification Failed' : 'Verifying Your Email'}
      icon={IconMailQuestion}
      description={problem ?? 'This takes a moment.'}
      footer={
        <FooterLink before="Already verified?" to="/login">
          Back to Login
        </FooterLink>
      }
    >
      {!error && <Loading />}
      {error &&
        (hasCode(error, 'bad-link') ? <NewLink /> : <Button onClick={() => run(token)}>Try Again</Button>)}
    </FormPage>
  );
}
