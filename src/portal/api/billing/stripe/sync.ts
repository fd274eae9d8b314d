// Events repeat and arrive in any order, so an event only says where to look. What is recorded is what
// Stripe answers now.
import type Stripe from 'stripe';
import type { SubscriptionRow } from '../../database/schema.ts';
import type { Portal } from '../../portal.ts';
import { SECOND } from '../../time.ts';
import { recordSubscription, recordUnpaidCheckout, recordUpgrade } from '../ledger.ts';
import { findOrder } from '../orders.ts';
import { findPayment, type Charge } from '../payments.ts';
import { recordRefund } from '../refunds.ts';
import { findSubscription } from '../subscriptions.ts';
import { idOf } from './client.ts';

function statusOf({
  status,
  cancel_at,
  cancel_at_period_end,
}: Stripe.Subscription): SubscriptionRow['status'] {
  if (status === 'canceled' || status === 'incomplete_expired') return 'ended';
  if (status !== 'active' && status !== 'trialing') return 'past_due';
  return cancel_at_period_end || cancel_at !== null ? 'cancelling' : 'active';
}

async function refundedCents(stripe: Stripe, paymentIntent: string | null): Promise<number> {
  if (paymentIntent === null) return 0;
  const { data } = await stripe.refunds.list({ payment_intent: paymentIntent, limit: 100 });
  const counted = data.filter(({ status }) => status === 'succeeded' || status === 'pending');
  return counted.reduce((sum, { amount }) => sum + amount, 0);
}

async function toCharge(stripe: Stripe, invoice: Stripe.Invoice): Promise<Charge> {
  const isPaid = invoice.status === 'paid';
  const refundReference = idOf(
    invoice.payments?.data.find(({ status }) => status === 'paid')?.payment.payment_intent,
  );
  // The subscription item's period moves on even when its invoice goes unpaid; a line's period is what was paid for.
  const [period] = invoice.lines.data.map((line) => line.period).sort((a, b) => b.end - a.end);
  return {
    id: invoice.id,
    isPaid,
    amountCents: isPaid ? invoice.amount_paid : invoice.amount_due,
    refundedCents: await refundedCents(stripe, refundReference),
    refundReference,
    at: (invoice.status_transitions.paid_at ?? invoice.created) * SECOND,
    period: { start: period.start * SECOND, end: period.end * SECOND },
  };
}

/**
 * Stripe leaves a renewal in draft for about an hour, during which the keys would be expired.
 * The outcome comes as an event. Whatever fails here, Stripe goes on to collect in its own time.
 */
async function collectNow(stripe: Stripe, invoices: Stripe.Invoice[]): Promise<void> {
  const draft = invoices.find(
    ({ status, billing_reason, auto_advance }) =>
      status === 'draft' && billing_reason === 'subscription_cycle' && auto_advance,
  );
  if (!draft) return;
  await stripe.invoices
    .finalizeInvoice(draft.id, { auto_advance: true })
    .then(() => stripe.invoices.pay(draft.id))
    .catch(() => undefined);
}

export async function syncSubscription(portal: Portal, stripe: Stripe, id: string): Promise<void> {
  const readAt = portal.now();
  const subscription = await stripe.subscriptions.retrieve(id);
  const { order_id: orderId } = subscription.metadata;
  // The same Stripe account may sell other things.
  if (!orderId) return;
  const status = statusOf(subscription);
  const invoices = await stripe.invoices.list({ subscription: id, limit: 100, expand: ['data.payments'] });
  // An attempted invoice of a subscription in good standing is a bank debit on its way.
  const hasFailed = (invoice: Stripe.Invoice): boolean =>
    invoice.attempt_count > 0 && (status === 'past_due' || status === 'ended');
  const settled = invoices.data
    .filter((invoice) => invoice.status === 'paid' || hasFailed(invoice))
    .reverse();
  const charges = await Promise.all(settled.map((invoice) => toCharge(stripe, invoice)));
  await recordSubscription(portal, { id, orderId, status, readAt, charges });
  if (status === 'active' && (await findSubscription(portal, id))?.status === 'active')
    await collectNow(stripe, invoices.data);
}

export async function cancelSubscription(stripe: Stripe, id: string): Promise<void> {
  if (statusOf(await stripe.subscriptions.retrieve(id)) !== 'ended') await stripe.subscriptions.cancel(id);
}

export async function syncCheckout(
  portal: Portal,
  stripe: Stripe,
  id: string,
  debitFailed = false,
): Promise<void> {
  const session = await stripe.checkout.sessions.retrieve(id);
  const order = await findOrder(portal, session.client_reference_id ?? '');
  if (!order || session.status === 'open') return;
  if (session.status === 'expired') return recordUnpaidCheckout(portal, order.id, 'expired');
  const subscriptionId = idOf(session.subscription);
  if (subscriptionId) await syncSubscription(portal, stripe, subscriptionId);

  const paymentIntent = idOf(session.payment_intent);
  if (session.payment_status === 'unpaid') {
    await recordUnpaidCheckout(portal, order.id, debitFailed ? 'failed' : 'processing');
    // Left alone, a subscription whose first debit failed would charge again in a year.
    if (subscriptionId && (await findOrder(portal, order.id))?.state === 'failed')
      await cancelSubscription(stripe, subscriptionId);
  } else if (paymentIntent) {
    await recordUpgrade(portal, order.id, {
      id: paymentIntent,
      isPaid: true,
      amountCents: session.amount_total ?? 0,
      refundedCents: await refundedCents(stripe, paymentIntent),
      refundReference: paymentIntent,
      at: portal.now(),
    });
  }
}

/** A payment not yet recorded is skipped: its refunds are read when it is. */
export async function syncRefunds(portal: Portal, stripe: Stripe, paymentIntent: string): Promise<void> {
  const payment = await findPayment(portal, 'refund_reference', paymentIntent);
  if (payment) await recordRefund(portal, payment.provider_id, await refundedCents(stripe, paymentIntent));
}
