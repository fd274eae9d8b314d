import type { PortalClient } from '../../contract/client.ts';
import type { Input } from '../../contract/routes.ts';
import type { Wording } from '../common/portal.tsx';

export const PAYMENT_WORDING: Wording = {
  failed: 'Failed to initialize payment. Please try again.',
  unreachable: 'Failed to process payment request.',
};

/** Resolves with the address of the payment provider's page. */
export async function startCheckout(
  portal: PortalClient,
  order: Input<'POST /api/payment/initiate'>,
): Promise<string> {
  return (await portal('POST /api/payment/initiate', order)).paymentUrl;
}
