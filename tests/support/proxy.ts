import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect, type AddressInfo } from 'node:net';

/** On loopback, but with nothing listening: a request for it gets somewhere only through the proxy. */
export const BEHIND_PROXY = 'http://127.0.0.2:8099';

/** Passes a request on to the server at `target`, and its reply back. */
export function forward(incoming: IncomingMessage, answer: ServerResponse, target: string): void {
  const { method, headers } = incoming;
  const { pathname, search } = new URL(incoming.url!, target);
  incoming.pipe(
    request(target, { method, headers, path: pathname + search }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode!, reply.headers)),
    ),
  );
}

/** An institute's proxy, which leads every request to one server on this computer. */
export async function startProxy(target: string) {
  const { hostname, port } = new URL(target);
  const asked: { host?: string; credentials?: string }[] = [];
  const server = createServer((incoming, answer) => {
    asked.push({ host: incoming.headers.host, credentials: incoming.headers['proxy-authorization'] });
    forward(incoming, answer, target);
  });
  server.on('connect', ({ url, headers }, client) => {
    asked.push({ host: url, credentials: headers['proxy-authorization'] });
    const onward = connect(Number(port), hostname, () => {
      client.write('HTTP/1.1 200 Connection established\r\n\r\n');
      client.pipe(onward).pipe(client);
    });
    onward.on('error', () => client.destroy());
    client.on('error', () => onward.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    asked,
    stop: () => server.close().closeAllConnections(),
  };
}
