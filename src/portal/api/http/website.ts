import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { markup } from '../../../common/markup.ts';
import { notFound } from './handler.ts';
import { sendPage } from './page.ts';

const NOT_BUILT = markup`<p>
  The API is running, but the website is not built. Run <code>npm run portal</code>.
</p>`;

/** The built website. A path that names no file is one of its client-side routes. */
export async function serveWebsite(app: FastifyInstance, folder: string): Promise<void> {
  await app.register(fastifyStatic, {
    root: folder,
    preCompressed: true,
    cacheControl: false,
    suppressWarning: true,
    index: false,
    allowedPath: (path) => extname(path) !== '',
    setHeaders(reply, path) {
      const hasHashedName = path.startsWith(join(folder, 'assets') + sep);
      reply.header('cache-control', hasHashedName ? 'public, max-age=31536000, immutable' : 'no-cache');
    },
  });
  app.setNotFoundHandler(async (request, reply) => {
    const [path] = request.url.split('?');
    const isPage = ['GET', 'HEAD'].includes(request.method) && !path.startsWith('/api/') && !extname(path);
    if (!isPage) notFound('Route');
    const page = await readFile(join(folder, 'index.html')).catch(() => undefined);
    if (!page) return sendPage(reply.code(503), 'No website', NOT_BUILT);
    return reply.type('text/html; charset=utf-8').header('cache-control', 'no-cache').send(page);
  });
}
