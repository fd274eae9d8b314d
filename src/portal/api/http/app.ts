import helmet from '@fastify/helmet';
import Fastify, { LogController, type FastifyInstance } from 'fastify';
import { hasHostedVideos, VIDEO_HOST } from '../../contract/videos.ts';
import { serveTestCheckout } from '../billing/test-checkout/pages.ts';
import { serveOutbox } from '../mail/outbox.ts';
import type { Portal } from '../portal.ts';
import { MINUTE } from '../time.ts';
import { serveApi } from './api.ts';
import { answerError } from './errors.ts';
import { serveWebsite } from './website.ts';

const CONTENT_SECURITY_POLICY = {
  'default-src': ["'self'"],
  // The component library sets its theme in style elements and attributes.
  'style-src': ["'self'", "'unsafe-inline'"],
  'img-src': ["'self'", 'data:'],
  'object-src': ["'none'"],
  'base-uri': ["'none'"],
  'form-action': ["'self'"],
  'frame-ancestors': ["'self'"],
};

function videoHostPolicy(): Record<string, string[]> {
  return hasHostedVideos() ? { 'frame-src': ["'self'", new URL(VIDEO_HOST.player).origin] } : {};
}

declare module 'fastify' {
  interface FastifyInstance {
    /** Each as "METHOD /path", so that a test can show that none escapes the contract. */
    servedRoutes: string[];
  }
}

export interface LogStream {
  write(line: string): void;
}

export async function createApp(
  portal: Portal,
  stream: LogStream = process.stdout,
): Promise<FastifyInstance> {
  const { config } = portal;
  const app = Fastify({
    logger: { level: config.logLevel, stream },
    // Fastify's own request log holds the query string, where links carry their tokens.
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: config.trustedProxies ?? false,
    requestTimeout: MINUTE,
    frameworkErrors: answerError,
  });
  app.decorate('servedRoutes', []);
  app.addHook('onRoute', ({ method, url }) => {
    for (const each of [method].flat()) app.servedRoutes.push(`${each} ${url}`);
  });
  app.addHook('onResponse', async (request, reply) => {
    const { method, routeOptions, ip } = request;
    const ms = Math.round(reply.elapsedTime);
    request.log.info({ method, route: routeOptions.url, status: reply.statusCode, ms, ip }, 'request');
  });
  app.setErrorHandler(answerError);
  await app.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: { ...CONTENT_SECURITY_POLICY, ...videoHostPolicy() },
    },
    strictTransportSecurity: config.production,
  });
  await serveApi(app, portal);
  if (!config.smtpUrl) serveOutbox(app, portal);
  if (!config.stripe) await serveTestCheckout(app, portal);
  await serveWebsite(app, config.siteFolder);
  return app;
}
