import { z } from 'zod';
import { plan } from '../entities.ts';
import { address, dollars, id, optionalLine, quantity, time } from '../fields.ts';
import { answer, done, noInput, type RouteTable } from '../route.ts';

const checkout = z.object({ paymentUrl: z.string(), order_id: z.string(), amount: dollars });

export const billingRoutes = {
  'GET /api/licenses': {
    summary: 'The plans on sale, cheapest first, and the plan sold by contacting sales',
    access: 'public',
    input: noInput,
    output: answer({ data: z.array(plan), custom: plan.nullable() }),
  },
  'POST /api/licenseByid': {
    summary: 'One plan',
    access: 'public',
    input: z.object({ license_id: id }),
    output: answer({ data: plan }),
  },
  'POST /api/payment/initiate': {
    summary: "Start a checkout for one or more seats, at the server's price",
    access: 'buyer',
    input: z.object({
      license_id: id
        .optional()
        .describe(
          'By default, the plan chosen at signup. Until its address is verified, an Elite Plus signup also gets that plan for lic-1',
        ),
      quantity: quantity.default(1),
      organization_id: id
        .optional()
        .describe('Buys unassigned seats for it. Otherwise a buyer with no paid key takes the first seat'),
    }),
    output: answer({ message: z.string(), ...checkout.shape }),
  },
  'POST /api/user/updateUser': {
    summary: 'Take a free key, or start a checkout that upgrades a key and keeps it',
    access: 'user',
    input: z.object({
      licenceType: z.enum(['free', 'paid']),
      license_id: id,
      quantity: quantity.default(1),
      licenseKeyToUpgrade: optionalLine.default(''),
      billing_address: address.optional(),
    }),
    output: answer({ message: z.string(), paymentResult: checkout.nullable() }),
  },
  'POST /api/payment/upgrade-quote': {
    summary: 'What upgrading a key costs today',
    access: 'user',
    input: z.object({ licence_id: id, license_id: id }),
    output: answer({ amount: dollars, is_prorated: z.boolean(), end_date: time.nullable() }),
  },
  'GET /api/payment/orders/:order_id': {
    summary: 'How a checkout stands',
    access: 'buyer',
    input: z.object({ order_id: id }),
    output: answer({ state: z.enum(['open', 'processing', 'paid', 'failed', 'expired']) }),
  },
  'POST /api/subscriptions/:subscription_id/renewal': {
    summary: 'Cancel, keeping access to the end of the paid year, or resume',
    access: 'user',
    input: z.object({ subscription_id: id, renew: z.boolean() }),
    output: done,
  },
  'POST /api/subscriptions/:subscription_id/payment-method': {
    summary: "The payment provider's page for changing the card",
    access: 'user',
    input: z.object({ subscription_id: id }),
    output: answer({ url: z.string() }),
  },
  'GET /api/invoiceDetails/:transaction_id': {
    summary: "A five-minute link to one of the caller's invoices",
    access: 'user',
    input: z.object({ transaction_id: id }),
    output: answer({ invoice_pdf_url: z.string() }),
  },
  'GET /api/invoices/:transaction_id': {
    summary: 'An invoice as PDF',
    access: 'ticket',
    input: z.object({ transaction_id: id, ticket: optionalLine.default('') }),
    output: 'file',
  },
  'POST /api/stripe/webhook': {
    summary: 'Payment events',
    access: 'stripe',
    input: noInput,
    output: done,
  },
} satisfies RouteTable;
