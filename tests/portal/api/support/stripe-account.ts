// The state of a Stripe account, and what customers and time do to it. Fields follow the SDK's types.
import { randomUUID } from 'node:crypto';

const YEAR = 365 * 86_400;

export interface StripeEvent {
  id: string;
  object: 'event';
  type: string;
  data: { object: object };
}

export interface Item {
  id: string;
  quantity: number;
  price: { product: string; unit_amount: number };
  current_period_end: number;
}

interface Session {
  id: string;
  url: string;
  mode: string;
  status: 'open' | 'complete' | 'expired';
  payment_status: 'unpaid' | 'paid';
  client_reference_id: string;
  amount_total: number;
  subscription: string | null;
  payment_intent: string | null;
  /** As the portal sent it. */
  request: Record<string, string>;
}

interface Subscription {
  id: string;
  customer: string;
  status: 'active' | 'past_due' | 'canceled';
  cancel_at: null;
  cancel_at_period_end: boolean;
  metadata: Record<string, string>;
  items: { data: Item[] };
}

interface Invoice {
  id: string;
  status: 'draft' | 'open' | 'paid' | 'void';
  billing_reason?: 'subscription_cycle';
  auto_advance?: boolean;
  attempt_count: number;
  amount_due: number;
  amount_paid: number;
  created: number;
  status_transitions: { paid_at: number | null };
  parent: { subscription_details: { subscription: string } };
  lines: { data: { period: { start: number; end: number } }[] };
  payments: { data: { status: string; payment: { payment_intent: string } }[] };
}

export const newId = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

function event(type: string, object: object): StripeEvent {
  return { id: newId('evt'), object: 'event', type, data: { object: structuredClone(object) } };
}

/** Each action returns the events that Stripe would send, for the test to deliver as it likes. */
export class StripeAccount {
  readonly products = new Set<string>();
  readonly sessions = new Map<string, Session>();
  readonly subscriptions = new Map<string, Subscription>();
  readonly invoices: Invoice[] = [];
  readonly refunds: { id: string; payment_intent: string; amount: number; status: 'succeeded' }[] = [];
  readonly charged = new Map<string, number>();
  readonly seconds: () => number;

  constructor(clock: { offset: number }) {
    this.seconds = () => Math.floor((Date.now() + clock.offset) / 1000);
  }

  sessionAt(url: string): Session {
    return this.sessions.get(url.split('/').at(-1)!)!;
  }

  invoicesOf(subscriptionId: string): Invoice[] {
    return this.invoices.filter(({ parent }) => parent.subscription_details.subscription === subscriptionId);
  }

  private bill(subscription: Subscription, start: number): Invoice {
    const items = subscription.items.data;
    for (const item of items) item.current_period_end = start + YEAR;
    const invoice: Invoice = {
      id: newId('in'),
      status: 'open',
      attempt_count: 1,
      amount_due: items.reduce((sum, { quantity, price }) => sum + quantity * price.unit_amount, 0),
      amount_paid: 0,
      created: this.seconds(),
      status_transitions: { paid_at: null },
      parent: { subscription_details: { subscription: subscription.id } },
      lines: { data: items.map(() => ({ period: { start, end: start + YEAR } })) },
      payments: { data: [{ status: 'open', payment: { payment_intent: newId('pi') } }] },
    };
    this.invoices.push(invoice);
    return invoice;
  }

  /** The customer finishes Checkout with a bank debit, whose money has yet to arrive. */
  submit(url: string): StripeEvent[] {
    const session = this.sessionAt(url);
    const { request } = session;
    session.status = 'complete';
    if (session.mode === 'payment') {
      session.payment_intent = newId('pi');
      return [event('checkout.session.completed', session)];
    }
    const price = {
      product: request['line_items[0][price_data][product]'],
      unit_amount: Number(request['line_items[0][price_data][unit_amount]']),
    };
    const quantity = Number(request['line_items[0][quantity]']);
    const subscription: Subscription = {
      id: newId('sub'),
      customer: newId('cus'),
      status: 'active',
      cancel_at: null,
      cancel_at_period_end: false,
      metadata: { order_id: request['subscription_data[metadata][order_id]'] },
      items: { data: [{ id: newId('si'), quantity, price, current_period_end: 0 }] },
    };
    this.subscriptions.set(subscription.id, subscription);
    session.subscription = subscription.id;
    this.bill(subscription, this.seconds());
    return [
      event('customer.subscription.updated', subscription),
      event('checkout.session.completed', session),
    ];
  }

  settle(url: string, succeeds: boolean): StripeEvent[] {
    const session = this.sessionAt(url);
    if (!succeeds) {
      const invoice = Object.assign(this.invoicesOf(session.subscription!)[0], { status: 'void' });
      return [
        event('invoice.payment_failed', invoice),
        event('checkout.session.async_payment_failed', session),
      ];
    }
    session.payment_status = 'paid';
    if (session.payment_intent) this.charged.set(session.payment_intent, session.amount_total);
    const paid = session.subscription ? this.collect(session.subscription) : [];
    return [...paid, event('checkout.session.async_payment_succeeded', session)];
  }

  /** The customer finishes Checkout with a card. */
  pay(url: string): StripeEvent[] {
    this.submit(url);
    return [...this.settle(url, true).slice(0, -1), event('checkout.session.completed', this.sessionAt(url))];
  }

  expire(url: string): StripeEvent[] {
    return [event('checkout.session.expired', Object.assign(this.sessionAt(url), { status: 'expired' }))];
  }

  /** The latest invoice gets paid. */
  collect(subscriptionId: string): StripeEvent[] {
    const subscription = Object.assign(this.subscriptions.get(subscriptionId)!, { status: 'active' });
    const invoice = this.invoicesOf(subscriptionId).at(-1)!;
    Object.assign(invoice, { status: 'paid', amount_paid: invoice.amount_due });
    invoice.status_transitions.paid_at = this.seconds();
    const [payment] = invoice.payments.data;
    payment.status = 'paid';
    this.charged.set(payment.payment.payment_intent, invoice.amount_paid);
    return [event('invoice.paid', invoice), event('customer.subscription.updated', subscription)];
  }

  /** The year ends. The period moves on whether or not the card works. */
  endYear(subscriptionId: string, cardWorks = true): StripeEvent[] {
    const subscription = this.subscriptions.get(subscriptionId)!;
    if (subscription.cancel_at_period_end) return this.cancel(subscriptionId);
    const invoice = this.bill(subscription, subscription.items.data[0].current_period_end);
    if (cardWorks) return this.collect(subscriptionId);
    subscription.status = 'past_due';
    return [event('customer.subscription.updated', subscription), event('invoice.payment_failed', invoice)];
  }

  /** The year ends, and for about an hour Stripe does nothing with the new invoice. */
  draftRenewal(subscriptionId: string): StripeEvent[] {
    const subscription = this.subscriptions.get(subscriptionId)!;
    const draft = {
      status: 'draft',
      attempt_count: 0,
      billing_reason: 'subscription_cycle',
      auto_advance: true,
    };
    Object.assign(this.bill(subscription, subscription.items.data[0].current_period_end), draft);
    return [event('customer.subscription.updated', subscription)];
  }

  cancel(subscriptionId: string): StripeEvent[] {
    const subscription = Object.assign(this.subscriptions.get(subscriptionId)!, { status: 'canceled' });
    return [event('customer.subscription.deleted', subscription)];
  }

  refunded(paymentIntent: string): number {
    return this.refunds.reduce(
      (sum, refund) => sum + (refund.payment_intent === paymentIntent ? refund.amount : 0),
      0,
    );
  }

  refund(
    payment_intent: string,
    amount = this.charged.get(payment_intent)! - this.refunded(payment_intent),
  ): StripeEvent[] {
    this.refunds.push({ id: newId('re'), payment_intent, amount, status: 'succeeded' });
    return [event('charge.refunded', { id: newId('ch'), payment_intent })];
  }
}
