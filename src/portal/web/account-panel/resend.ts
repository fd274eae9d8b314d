import { useAction, type Action } from '../common/portal.tsx';

export function useResend<Argument = void>(emailOf: (argument: Argument) => string): Action<Argument> {
  return useAction(
    (portal, argument: Argument) =>
      portal('POST /api/user/resend-verification-email', { email: emailOf(argument) }),
    { failed: 'Failed to resend verification email. Please try again.' },
  );
}

export const RESENT = 'If that address is still to be verified, a new link is on its way.';
