import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Stripe from 'stripe';
import { newId, StripeAccount, type Item, type StripeEvent } from './stripe-account.ts';

const SECRET_KEY = 'sk_test_stand_in';
const WEBHOOK_SECRET = 'whsec_stand_in';

type Params = Record<string, string>;

function refuse(code: string): never {
  throw new Error(code);
}

const list = (data: object[]): object => ({ object: 'list', data, has_more: false });

function changedItems(account: StripeAccount, items: Item[], params: Params): Item[] {
  let changed = structuredClone(items);
  for (let index = 0; Object.keys(params).some((key) => key.startsWith(`items[${index}]`)); index++) {
    const field = (name: string): string => params[`items[${index}]${name}`];
    const quantity = Number(field('[quantity]'));
    if (field('[deleted]')) changed = changed.filter(({ id }) => id !== field('[id]'));
    else if (field('[id]')) changed.find(({ id }) => id === field('[id]'))!.quantity = quantity;
    else {
      const price = {
        product: field('[price_data][product]'),
        unit_amount: Number(field('[price_data][unit_amount]')),
      };
      if (!account.products.has(price.product)) refuse('resource_missing');
      changed.push({ ...items[0], id: newId('si'), quantity, price });
    }
    // Any other setting would charge the customer a second time for an upgrade.
    if (params.proration_behavior !== 'none') refuse('unexpected_proration');
  }
  return changed;
}

function routes(
  account: StripeAccount,
  origin: string,
): Record<string, (params: Params, id: string) => object> {
  const subscription = (id: string) => account.subscriptions.get(id) ?? refuse('resource_missing');
  const running = (id: string) =>
    subscription(id).status === 'canceled' ? refuse('already_canceled') : subscription(id);
  const invoiceIn = (status: string, id: string) =>
    account.invoices.find((invoice) => invoice.id === id && invoice.status === status) ??
    refuse('invoice_not_editable');
  return {
    'POST /v1/products': ({ id }) =>
      account.products.has(id) ? refuse('resource_already_exists') : (account.products.add(id), { id }),
    'POST /v1/products/:id': (_, id) => (account.products.has(id) ? { id } : refuse('resource_missing')),
    'POST /v1/checkout/sessions'(request) {
      const product = request['line_items[0][price_data][product]'];
      if (product && !account.products.has(product)) refuse('resource_missing');
      const lifetime = Number(request.expires_at) - account.seconds();
      if (lifetime < 1800 || lifetime > 86_400) refuse('parameter_invalid');
      const id = newId('cs');
      account.sessions.set(id, {
        id,
        request,
        url: `${origin}/checkout/${id}`,
        mode: request.mode,
        status: 'open',
        payment_status: 'unpaid',
        client_reference_id: request.client_reference_id,
        amount_total:
          Number(request['line_items[0][price_data][unit_amount]']) *
          Number(request['line_items[0][quantity]']),
        subscription: null,
        payment_intent: null,
      });
      return account.sessions.get(id)!;
    },
    'GET /v1/checkout/sessions/:id': (_, id) => account.sessions.get(id) ?? refuse('resource_missing'),
    'GET /v1/subscriptions/:id': (_, id) => subscription(id),
    'POST /v1/subscriptions/:id'(params, id) {
      const target = running(id);
      if (params.cancel_at_period_end) target.cancel_at_period_end = params.cancel_at_period_end === 'true';
      target.items.data = changedItems(account, target.items.data, params);
      return target;
    },
    'DELETE /v1/subscriptions/:id': (_, id) => account.cancel(running(id).id)[0].data.object,
    // Newest first, and with payments only when asked for.
    'GET /v1/invoices': (params) =>
      list(
        account
          .invoicesOf(params.subscription)
          .toReversed()
          .map((invoice) => ({
            ...invoice,
            payments: params['expand[0]'] === 'data.payments' ? invoice.payments : undefined,
          })),
      ),
    'POST /v1/invoices/:id/finalize': (_, id) => Object.assign(invoiceIn('draft', id), { status: 'open' }),
    'POST /v1/invoices/:id/pay': (_, id) =>
      account.collect(invoiceIn('open', id).parent.subscription_details.subscription)[0].data.object,
    'GET /v1/refunds': (params) =>
      list(account.refunds.filter((refund) => refund.payment_intent === params.payment_intent)),
    'POST /v1/refunds'({ payment_intent }) {
      if (account.refunded(payment_intent) >= account.charged.get(payment_intent)!)
        refuse('charge_already_refunded');
      account.refund(payment_intent);
      return account.refunds.at(-1)!;
    },
    'POST /v1/billing_portal/sessions': ({ customer }) => ({ url: `${origin}/billing/${customer}` }),
  };
}

export interface StripeServer {
  env: Record<string, string>;
  account: StripeAccount;
  /** Runs before each API request is answered: it may wait, or throw to fail the request. */
  before?: (route: string) => void | Promise<void>;
  stop(): Promise<void>;
}

/** Answers the real SDK on loopback. */
export async function startStripeServer(clock: { offset: number }): Promise<StripeServer> {
  const http = createServer().listen(0, '127.0.0.1');
  await once(http, 'listening');
  const origin = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  const server: StripeServer = {
    env: { STRIPE_SECRET_KEY: SECRET_KEY, STRIPE_WEBHOOK_SECRET: WEBHOOK_SECRET, STRIPE_API_URL: origin },
    account: new StripeAccount(clock),
    async stop() {
      http.close().closeAllConnections();
      await once(http, 'close');
    },
  };
  const answers = routes(server.account, origin);
  http.on('request', async (request, response) => {
    const { pathname, search } = new URL(request.url!, origin);
    const id = /(?<=\/)(cs_|sub_|in_|stars-)[\w-]+/.exec(pathname)?.[0] ?? '';
    const route = `${request.method} ${id ? pathname.replace(id, ':id') : pathname}`;
    try {
      const params = Object.fromEntries(new URLSearchParams(search || (await text(request))));
      if (request.headers.authorization !== `Bearer ${SECRET_KEY}`) refuse('api_key_invalid');
      await server.before?.(route);
      response.end(JSON.stringify(answers[route](params, id)));
    } catch (error) {
      const { message } = error as Error;
      response
        .writeHead(400)
        .end(JSON.stringify({ error: { type: 'invalid_request_error', code: message, message } }));
    }
  });
  return server;
}

export interface Forgery {
  secret?: string;
  timestamp?: number;
  alter?: (payload: string) => string;
}

/** Posts an event as Stripe does, and returns the HTTP status. */
export async function postEvent(
  portalUrl: string,
  event: StripeEvent,
  forgery: Forgery = {},
): Promise<number> {
  const { secret = WEBHOOK_SECRET, timestamp, alter = String } = forgery;
  // Indented, like Stripe's: a server that parsed and re-serialised it would fail the signature.
  const payload = JSON.stringify(event, null, 2);
  const signature = Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
  const response = await fetch(`${portalUrl}/api/stripe/webhook`, {
    method: 'POST',
    headers: { 'content-type': 'application/json; charset=utf-8', 'stripe-signature': signature },
    body: alter(payload),
  });
  await response.arrayBuffer();
  return response.status;
}
