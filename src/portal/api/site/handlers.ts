import { PortalError } from '../../contract/errors.ts';
import { DEMO_ACCOUNTS, DEMO_PASSWORD } from '../demo.ts';
import type { Handlers } from '../http/handler.ts';
import { OUTBOX_PATH } from '../mail/outbox.ts';
import { spend } from '../rate-limit.ts';
import { receiveMessage } from './messages.ts';

const SENT = { message: 'Message sent successfully!' };

export const siteHandlers = {
  async 'GET /api/health'(_input, { portal }) {
    try {
      await portal.db.selectFrom('migrations').selectAll().execute();
    } catch (error) {
      throw new PortalError('unreachable', 'The database cannot be reached.', {}, error);
    }
    return { database: portal.config.databaseUrl ? 'postgresql' : 'sqlite' };
  },

  async 'GET /api/site'(_input, { portal }) {
    const { stripe, smtpUrl, demo, supportEmail } = portal.config;
    const accounts = demo ? Object.values(DEMO_ACCOUNTS) : [];
    return {
      test_checkout: !stripe,
      support_email: supportEmail,
      outbox_url: smtpUrl ? null : portal.link(OUTBOX_PATH),
      demo_accounts: accounts.map(({ label, email }) => ({ label, email, password: DEMO_PASSWORD })),
    };
  },

  async 'GET /api/openapi.json'(_input, { request }) {
    return { ...request.server.swagger() };
  },

  async 'POST /api/contact'(input, { portal, request }) {
    await spend(portal, ['contact-by-address', request.ip]);
    await receiveMessage(portal, { ...input, kind: 'contact', category: input.category || 'general' });
    return SENT;
  },

  async 'POST /api/contact-sales'({ firstName, lastName, email, useCase }, { portal, request }) {
    await spend(portal, ['contact-by-address', request.ip]);
    const name = `${firstName} ${lastName}`;
    await receiveMessage(portal, {
      kind: 'sales',
      category: 'sales',
      name,
      email,
      subject: `Contact Sales: ${name}`,
      message: useCase,
    });
    return SENT;
  },
} satisfies Partial<Handlers>;
