import { audit } from '../audit.ts';
import type { PaymentRow } from '../database/schema.ts';
import { findSeat } from '../licences/records.ts';
import { updateLicence } from '../licences/seats.ts';
import * as letters from '../mail/letters.ts';
import { formatCents } from '../money.ts';
import { transact, type Portal } from '../portal.ts';
import { findOrder } from './orders.ts';
import { findPayment, mailBuyer } from './payments.ts';
import { endSubscription, noteSeatChange, updateSubscription } from './subscriptions.ts';

/** Invoice numbers give the order in which payments were recorded. */
async function wasRenewedSince(
  { db }: Portal,
  payment: PaymentRow,
  subscriptionId: string,
): Promise<boolean> {
  const renewal = await db
    .selectFrom('payments')
    .select('id')
    .where('subscription_id', '=', subscriptionId)
    .where('status', '=', 'paid')
    .where('invoice_number', '>', payment.invoice_number)
    .executeTakeFirst();
  return renewal !== undefined;
}

/** A later renewal has paid for the higher plan in full, and keeps it. */
async function undoUpgrade(portal: Portal, payment: PaymentRow): Promise<void> {
  const order = await findOrder(portal, payment.order_id);
  const seat = await findSeat(portal, order?.licence_id ?? '');
  if (!order?.from_plan_id || seat?.plan_id !== order.plan_id) return;
  if (seat.subscription_id !== null && (await wasRenewedSince(portal, payment, seat.subscription_id))) return;
  await updateLicence(portal, seat.id, {
    plan_id: order.from_plan_id,
    unit_cents: order.from_unit_cents ?? 0,
  });
  await noteSeatChange(portal, seat.subscription_id);
}

/** Refunding the latest year ends the subscription; refunding an earlier one takes nothing away. */
async function undoYear(portal: Portal, payment: PaymentRow, subscriptionId: string): Promise<void> {
  const { end } = await portal.db
    .selectFrom('payments')
    .select(({ fn }) => fn.max<number | null>('period_end').as('end'))
    .where('subscription_id', '=', subscriptionId)
    .where('status', '=', 'paid')
    .executeTakeFirstOrThrow();
  if (end !== null && end >= payment.period_end) return;
  const paid_until = Math.max(end ?? 0, Math.min(portal.now(), payment.period_end));
  await updateSubscription(portal, subscriptionId, { paid_until });
  await endSubscription(portal, subscriptionId);
  await portal.db
    .updateTable('licences')
    .set({ expires_at: paid_until })
    .where('subscription_id', '=', subscriptionId)
    .where('expires_at', '>', paid_until)
    .execute();
}

/** `refundedCents` is the total so far. Only a full refund takes back what was bought. */
export function recordRefund(portal: Portal, providerId: string, refundedCents: number): Promise<void> {
  return transact(portal, async (portal) => {
    const payment = await findPayment(portal, 'provider_id', providerId);
    if (payment?.status !== 'paid' || refundedCents <= payment.refunded_cents) return;
    const isFull = refundedCents >= payment.amount_cents;
    await portal.db
      .updateTable('payments')
      .set({ refunded_cents: refundedCents, status: isFull ? 'refunded' : 'paid' })
      .where('id', '=', payment.id)
      .execute();
    const cents = refundedCents - payment.refunded_cents;
    await audit(portal, 'payment', 'payment.refunded', payment.id, formatCents(cents));
    await mailBuyer(portal, payment, letters.refund(payment.description, cents));
    if (!isFull) return;
    await (payment.subscription_id === null
      ? undoUpgrade(portal, payment)
      : undoYear(portal, payment, payment.subscription_id));
  });
}
