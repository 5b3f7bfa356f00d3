import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import sirv from 'sirv';
import type { Problem } from '../contracts/problems.ts';
import { PUBLIC_FOLDERS } from '../formats/installation.ts';
import { CONTENTS_FILE, EVENTS_PATH, isLibrary, SHOW_PATH, type Contents } from '../link/contents.ts';
import type { Scene } from '../simulation/index.ts';
import { createChangeCheck } from './change-checks.ts';
import { PAGES_FOLDER } from './disk-files.ts';
import { EventStream } from './event-stream.ts';
import { GoodFiles } from './good-files.ts';
import type { PageLine } from './page-line.ts';
import { publicPath, scanPublicFiles } from './public-files.ts';
import { DEFAULT_SCENE } from './scenes.ts';
import { watchFolder } from './watch-folder.ts';

export interface ServeOptions {
  folder: string;
  scene: string;
  /** 0 takes any. */
  port: number;
  /** Given this, an open page takes its commands. */
  line?: PageLine;
  /** Given this, the folder is watched, pages are told of changes, and only changes that pass a check are served. */
  watch?: {
    /** An earlier reading of the scene, which spares reading its scenery again. */
    loaded?: Scene;
    onChange?: (taken: string[], problems: Problem[]) => void;
  };
}

export interface WebServer {
  /** Ends in a slash. */
  address: string;
  close(): Promise<void>;
}

const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
/** A file in an installation is data. Even an HTML or SVG one must not run as part of this site. */
const INERT = { 'Content-Security-Policy': 'sandbox' };
const MEDIA_TYPES: Partial<Record<string, string>> = {
  '.json': 'application/json',
  '.glb': 'model/gltf-binary',
  '.gltf': 'model/gltf+json',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
};

/** Serves the built pages on loopback, with the installation's scenes and creatures beside them. */
export async function serveInstallation({ folder, scene, port, line, watch }: ServeOptions): Promise<WebServer> {
  const root = await realpath(folder);
  // In this mode it looks at the disk for each request, so that an edited file shows on reload.
  const pages = sirv(PAGES_FOLDER, { dev: true, etag: true });
  const installation = sirv(root, { dev: true, etag: true, extensions: [] });
  const events = new EventStream();
  const good = watch && (await GoodFiles.open(root, createChangeCheck(scene, watch.loaded)));
  if (good)
    good.onChange = (taken) => {
      events.tell({ type: 'contents' });
      watch.onChange?.(taken, good.problems);
    };

  async function contents(): Promise<Contents> {
    const libraries = [...(good?.versions ?? (await scanPublicFiles(root))).keys()].filter(isLibrary).sort();
    const directed = line && true;
    if (!good) return { scene, libraries, directed };
    const stamps = Object.fromEntries([...good.versions].map(([path, { stamp }]) => [path, stamp]));
    return { scene, libraries, directed, live: { stamps, problems: good.problems } };
  }

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const answer = (status: number, text: string, headers = {}): void =>
      void response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8', ...headers }).end(`${text}\n`);
    response.setHeader('X-Content-Type-Options', 'nosniff');

    // Another site may point its own name at this machine, or send requests from a visitor's browser.
    const { host = '', origin = `http://${host}` } = request.headers;
    if (!LOOPBACK.test(host) || origin !== `http://${host}`)
      return answer(403, 'This server answers only its own pages, on localhost.');
    const url = new URL(request.url ?? '/', origin);
    if (line && url.pathname === `/${SHOW_PATH}`) {
      // Another site's image or frame carries no origin, and would take the place of the page.
      const { 'sec-fetch-site': site = 'same-origin' } = request.headers;
      return site === 'same-origin' ? line.respond(request, response) : answer(403, 'This is for the page itself.');
    }
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return answer(405, 'This server only serves files.', { Allow: 'GET, HEAD' });

    if (url.pathname === '/healthz') return answer(200, 'ok');
    if (url.pathname === `/${CONTENTS_FILE}`)
      return answer(200, JSON.stringify(await contents()), {
        'Content-Type': 'application/json',
        'Cache-Control': 'no-store',
      });
    if (url.pathname === `/${EVENTS_PATH}` && good && request.method === 'GET') return events.add(response);
    if (url.pathname === '/' && scene !== DEFAULT_SCENE && !url.searchParams.has('scene')) {
      url.searchParams.set('scene', scene);
      return answer(302, 'See the scene.', { Location: `/${url.search}` });
    }

    const missing = (): void => answer(404, 'There is no such file.');
    const path = decodeURIComponent(url.pathname);
    if (!PUBLIC_FOLDERS.includes(path.split('/')[1])) return void pages(request, response, missing);
    response.setHeaders(new Headers(INERT));
    const version = good?.versions.get(path.slice(1));
    if (version?.bytes instanceof Uint8Array) {
      const headers = { ETag: `"${version.stamp}"`, 'Cache-Control': 'no-cache' };
      if (request.headers['if-none-match'] === headers.ETag) return void response.writeHead(304, headers).end();
      response.setHeader('Content-Type', MEDIA_TYPES[extname(path).toLowerCase()] ?? 'application/octet-stream');
      return void response.writeHead(200, { ...headers, 'Content-Length': version.bytes.length }).end(version.bytes);
    }
    const file = await publicPath(root, path);
    if (file === null) return missing();
    request.url = file.map((part) => `/${encodeURI(part)}`).join('');
    installation(request, response, missing);
  }

  const server = createServer((request, response) => {
    respond(request, response).catch(() => response.writeHead(400).end());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const unwatch = good && (await watchFolder(root, good));
  return {
    address: `http://localhost:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await Promise.all([once(server, 'close'), unwatch?.()]);
    },
  };
}
