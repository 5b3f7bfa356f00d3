import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fetchedFiles, fileAddress } from '../../src/link/fetched-files.ts';

describe('files on a web host', () => {
  const answers = {
    '/site/a%20b/%231.json': (response) => response.end('{}'),
    '/site/fallback.json': (response) => response.setHeader('Content-Type', 'text/html; charset=utf-8').end('<p>'),
    '/site/locked.json': (response) => response.writeHead(403).end(),
    '/site/endless.glb': (response) => response.write(new Uint8Array(5000)),
    '/site/cut.glb': (response) => response.write('glTF', () => response.destroy()),
  };
  const server = createServer(({ url }, response) => answers[url]?.(response) ?? response.writeHead(404).end());
  let files;
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    files = fetchedFiles(`http://127.0.0.1:${server.address().port}/site/`);
  });
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });

  it('reads a file with an awkward name, up to exactly the limit', async () => {
    expect(new TextDecoder().decode(await files.read('a b/#1.json', 2))).toBe('{}');
  });

  it('takes both a 404 and a front page to mean that a file is missing', async () => {
    expect(await files.read('nothing.json', 100)).toBeNull();
    expect(await files.read('fallback.json', 100)).toBeNull();
  });

  it.each([
    ['locked.json', /^locked.json: The server answered 403/],
    ['endless.glb', /^endless.glb: The file is larger than the limit of 1000 bytes/],
    ['cut.glb', /^cut.glb: The download failed/],
    ['../other.json', /outside the installation folder/],
  ])('says what is wrong with %s', async (path, message) => {
    await expect(files.read(path, 1000)).rejects.toThrow(message);
  });

  it.each(['//other/x', 'http://other/x', '\\\\other\\x', '%2e%2e/x'])('keeps %s within the folder', (path) => {
    expect(fileAddress('http://127.0.0.1/site/', path)).toMatch(/^http:\/\/127\.0\.0\.1\/site\/./);
  });
});
