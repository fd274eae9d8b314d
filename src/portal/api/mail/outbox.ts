import type { FastifyInstance } from 'fastify';
import { markup, type Markup } from '../../../common/markup.ts';
import type { MailRow } from '../database/schema.ts';
import { sendPage } from '../http/page.ts';
import type { Portal } from '../portal.ts';
import { iso } from '../time.ts';

export const OUTBOX_PATH = '/outbox';

function showMail(mail: MailRow, origin: string): Markup {
  const words = mail.body
    .split(/(\s+)/)
    .map((word) => (word.startsWith(origin) ? markup`<a href="${word}">${word}</a>` : word));
  return markup`<article>
    <h2>${mail.subject}</h2>
    <small>To ${mail.recipient} · ${iso(mail.created_at).slice(0, 19).replace('T', ' ')} UTC</small>
    <pre>${words}</pre>
  </article>`;
}

/** Shows the mail that would have been sent, when there is no mail server. */
export function serveOutbox(app: FastifyInstance, portal: Portal): void {
  const latest = (): Promise<MailRow[]> =>
    portal.db.selectFrom('mails').selectAll().orderBy('created_at', 'desc').limit(200).execute();

  app.get(OUTBOX_PATH, async (_request, reply) => {
    const mails = (await latest()).map((mail) => showMail(mail, portal.link('/')));
    const empty = markup`<article>No mail yet. <a href="/signup">Create an account</a> to get one.</article>`;
    const content = markup`<p>No mail leaves this portal. What it would send is here, newest first.</p>
      ${mails.length > 0 ? mails : empty}`;
    return sendPage(reply, 'Outbox', content);
  });

  app.get(`${OUTBOX_PATH}.json`, async () =>
    (await latest()).map(({ recipient, subject, body }) => ({ to: recipient, subject, text: body })),
  );
}
