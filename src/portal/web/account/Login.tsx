import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, Navigate, useLocation } from 'react-router';
import { SignInForm, type SignIn } from '../account-panel/SignInForm.tsx';
import { announce } from '../common/portal.tsx';
import { Notice } from '../common/states.tsx';
import type { LoginState } from '../session/guards.tsx';
import { pendingSignup, session, useStored } from '../session/stored.ts';
import { FooterLink, FormPage } from '../shell/FormPage.tsx';
import { DemoAccounts } from './local-portal.tsx';

function startSession({ token, user }: SignIn): void {
  pendingSignup.set(null);
  session.set({ token, userId: user.userId, email: user.email, isAdmin: user.is_admin });
  announce('Login successful');
}

export function Login(): ReactNode {
  const { returnTo } = (useLocation().state ?? {}) as LoginState;
  if (useStored(session)) return <Navigate to={returnTo ?? '/dashboard'} replace />;
  return (
    <FormPage
      title="Welcome Back"
      description="Sign in to manage your licenses, devices and downloads."
      footer={
        <>
          <FooterLink before="Don't have an account?" to="/signup">
            Sign up
          </FooterLink>
          <DemoAccounts onSignIn={startSession} />
        </>
      }
    >
      <Notice tone="warning">{returnTo && 'Authentication required. Please log in again.'}</Notice>
      <SignInForm onSignIn={startSession}>
        <Anchor component={Link} to="/forgot-password" size="sm" ml="auto">
          Forgot password?
        </Anchor>
      </SignInForm>
    </FormPage>
  );
}
