// Another site may point a name of its own at this machine, or send requests from a visitor's browser.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const HOST = /^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/;

export interface OwnNames {
  /** On the network: what its certificate lists, which may hold wildcards. Any IP address is then its own too. */
  names?: () => string[];
  /** Where a proxy or a load balancer in front of it is reached. */
  address?: URL;
}

export const isSecure = ({ socket }: IncomingMessage): boolean => 'encrypted' in socket;
export const isFromHere = ({ socket }: IncomingMessage): boolean =>
  /^(127\.|::1$|::ffff:127\.)/.test(socket.remoteAddress ?? '');

/** Whether a request names this host, and comes from one of its own pages if from any. */
export function isOwn(request: IncomingMessage, { names, address }: OwnNames = {}): boolean {
  const { host: typed = '', origin } = request.headers;
  const host = typed.toLowerCase();
  const [, name] = HOST.exec(host) ?? [];
  if (name === undefined) return false;
  const isListed = (listed: string): boolean => [name, name.replace(/^[^.]+/, '*')].includes(listed.toLowerCase());
  const isOnNetwork = names && (isIP(name.replace(/^\[|\]$/g, '')) !== 0 || names().some(isListed));
  if (!LOOPBACK.includes(name) && !isOnNetwork && name !== address?.hostname) return false;
  return [undefined, `${isSecure(request) ? 'https' : 'http'}://${host}`, address?.origin].includes(origin);
}
