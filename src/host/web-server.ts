import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative, sep } from 'node:path';
import sirv from 'sirv';
import { PUBLIC_FOLDERS } from '../formats/installation.ts';
import { PACKAGE_FOLDER } from './disk-files.ts';
import { DEFAULT_SCENE } from './scenes.ts';

export interface WebServer {
  /** Ends in a slash. */
  address: string;
  close(): Promise<void>;
}

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
/** A file in an installation is data. Even an HTML or SVG one must not run as part of this site. */
const INERT = { 'Content-Security-Policy': 'sandbox' };

/** Serves the built pages on loopback, with the installation's scenes and creatures beside them. Port 0 takes any. */
export async function serveInstallation({
  folder,
  scene,
  port,
}: {
  folder: string;
  scene: string;
  port: number;
}): Promise<WebServer> {
  const root = await realpath(folder);
  // In this mode it looks at the disk for each request, so that an edited file shows on reload.
  const pages = sirv(join(PACKAGE_FOLDER, 'dist', 'pages'), { dev: true, etag: true });
  const installation = sirv(root, { dev: true, etag: true, extensions: [] });

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const answer = (status: number, text: string, headers = {}): void =>
      void response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', ...headers }).end(`${text}\n`);
    response.setHeader('X-Content-Type-Options', 'nosniff');

    // Another site may point its own name at this machine, or send requests from a visitor's browser.
    const { host = '', origin = `http://${host}` } = request.headers;
    if (!LOOPBACK.test(host) || origin !== `http://${host}`)
      return answer(403, 'This server answers only its own pages, on localhost.');
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return answer(405, 'This server only serves files.', { Allow: 'GET, HEAD' });

    const url = new URL(request.url ?? '/', origin);
    if (url.pathname === '/healthz') return answer(200, 'ok');
    if (url.pathname === '/' && scene !== DEFAULT_SCENE && !url.searchParams.has('scene')) {
      url.searchParams.set('scene', scene);
      return answer(302, 'See the scene.', { Location: `/${url.search}` });
    }

    const missing = (): void => answer(404, 'There is no such file.');
    const path = decodeURIComponent(url.pathname);
    if (!PUBLIC_FOLDERS.includes(path.split('/')[1])) return void pages(request, response, missing);
    const file = await publicPath(root, path);
    if (file === null) return missing();
    response.setHeaders(new Headers(INERT));
    request.url = file.map((part) => `/${encodeURI(part)}`).join('');
    installation(request, response, missing);
  }

  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.writeHead(400).end());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    address: `http://localhost:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** The parts of the path to a file, if with every link followed it is still public and is not hidden. */
async function publicPath(root: string, path: string): Promise<string[] | null> {
  const real = await realpath(join(root, path)).catch(() => null);
  const parts = real === null ? [] : relative(root, real).split(sep);
  return PUBLIC_FOLDERS.includes(parts[0]) && parts.every((part) => !part.startsWith('.')) ? parts : null;
}
