import type { FastifyReply } from 'fastify';
import { Markup, markup } from '../../../common/markup.ts';

const STYLE = new Markup(`
:root { color-scheme: light dark; --line: light-dark(#dfe2e8, #363a44); --accent: light-dark(#3b5bdb, #91a7ff) }
body { margin: 0; font: 15px/1.55 system-ui, sans-serif; background: light-dark(#f6f7f9, #16181d) }
header { padding: 10px 20px; text-align: center; background: #fff3bf; color: #4d3800 }
main { max-width: 680px; margin: 36px auto; padding: 0 20px }
h1 { font-size: 24px } h2 { margin: 0; font-size: 17px }
article { margin: 16px 0; padding: 20px 24px; border: 1px solid var(--line); border-radius: 10px;
  background: light-dark(#fff, #1f2229) }
a { color: var(--accent) }
small { color: light-dark(#5c6370, #a6adbb); font-size: 13px }
pre { margin: 14px 0 0; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere }
.amount { margin: 8px 0 0; font-size: 32px; font-weight: 650 }
form { display: flex; flex-wrap: wrap; gap: 10px; align-items: center; margin-top: 18px }
button { padding: 9px 18px; border: 1px solid var(--line); border-radius: 8px; font: inherit; font-weight: 600;
  background: none; cursor: pointer }
button:first-child { border-color: #3b5bdb; background: #3b5bdb; color: #fff }`);

/** The frame of the pages that stand in for real services during development. */
export function sendPage(reply: FastifyReply, title: string, content: Markup): FastifyReply {
  const page = markup`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title} | Stars</title>
        <link rel="icon" href="data:," />
        <style>
          ${STYLE}
        </style>
      </head>
      <body>
        <header><strong>Test mode.</strong> This portal is for development and demonstration.</header>
        <main>
          <h1>${title}</h1>
          ${content}
        </main>
      </body>
    </html>`;
  return reply.type('text/html; charset=utf-8').header('cache-control', 'no-store').send(page.source);
}
