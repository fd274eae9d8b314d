import { z } from 'zod';
import { CONTACT_CATEGORIES } from '../constants.ts';
import { email, line, text } from '../fields.ts';
import { answer, done, noInput, type RouteTable } from '../route.ts';

export const siteRoutes = {
  'GET /api/health': {
    summary: 'Whether this instance can reach its database',
    access: 'public',
    input: noInput,
    output: answer({ database: z.enum(['sqlite', 'postgresql']) }),
  },
  'GET /api/site': {
    summary: 'How this portal is set up',
    access: 'public',
    input: noInput,
    output: answer({
      test_checkout: z.boolean(),
      support_email: z.string(),
      outbox_url: z.string().nullable().describe('Where mail goes when none is sent'),
      demo_accounts: z.array(z.object({ label: z.string(), email: z.string(), password: z.string() })),
    }),
  },
  'GET /api/openapi.json': {
    summary: 'This API as an OpenAPI 3.1 document',
    access: 'public',
    input: noInput,
    output: z.record(z.string(), z.unknown()),
  },
  'POST /api/contact': {
    summary: 'Send a message to support',
    access: 'public',
    input: z.object({
      name: line,
      email,
      category: z.enum([...CONTACT_CATEGORIES, '']).default(''),
      subject: line,
      message: text,
    }),
    output: done,
  },
  'POST /api/contact-sales': {
    summary: 'Send a message to sales',
    access: 'public',
    input: z.object({ firstName: line, lastName: line, email, useCase: text }),
    output: done,
  },
} satisfies RouteTable;
