/** How the engine reaches the portal and the publishers of annotations. */
import type { Dispatcher } from 'undici';

export type Fetch = (url: string, request: RequestInit) => Promise<Response>;

/** A portal on this computer is never behind the institute's proxy. */
const THIS_COMPUTER = 'localhost,127.0.0.1,[::1]';

/** For the command. Node's own `fetch` ignores HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY. */
export function fetchByProxySettings(env: NodeJS.ProcessEnv): Fetch {
  const setting = (name: string): string => env[name] || env[name.toUpperCase()] || '';
  const proxyIn = (name: string): string => {
    const address = setting(name) || setting('all_proxy');
    // As curl does, "proxy.example:3128" is taken for HTTP.
    return address === '' || address.includes('://') ? address : `http://${address}`;
  };
  const [httpProxy, httpsProxy] = [proxyIn('http_proxy'), proxyIn('https_proxy')];
  const exceptions = setting('no_proxy').trim();
  if ((!httpProxy && !httpsProxy) || exceptions === '*') return (url, request) => fetch(url, request);

  let dispatcher: Dispatcher | undefined;
  return async (url, request) => {
    // Loaded on demand, so that no other command waits for it.
    const undici = await import('undici');
    const noProxy = `${THIS_COMPUTER},${exceptions}`;
    dispatcher ??= new undici.EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy });
    return (await undici.fetch(url, { ...(request as object), dispatcher })) as unknown as Response;
  };
}
