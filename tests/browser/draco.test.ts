import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { expect, it, onTestFinished } from 'vitest';
import { openModule, openPage } from '../support/browser.ts';
import { animus } from '../support/command.ts';
import { dracoIo, withDraco } from '../support/draco.ts';

/** A built site in a sub-folder of a plain file server. */
async function hostSite(prepare) {
  const root = await mkdtemp(join(tmpdir(), 'animus-draco-'));
  const site = join(root, 'works/zoo');
  const installation = join(root, 'installation');
  expect(animus('new', installation).status).toBe(0);
  await prepare(installation);
  expect(animus('build', installation, '--out', site).status).toBe(0);
  const server = createServer(sirv(root));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(async () => {
    server.close().closeAllConnections();
    await rm(root, { recursive: true });
  });
  return `http://127.0.0.1:${server.address().port}/works/zoo/`;
}

it('shows a Draco creature in Draco scenery from a sub-path, with the decoder that is shipped', async () => {
  const io = await dracoIo();
  const address = await hostSite(async (folder) => {
    for (const file of ['creatures/alebrije/alebrije.glb', 'scenes/lab.glb'].map((path) => join(folder, path))) {
      const document = await io.readBinary(await readFile(file));
      document.disposeExtension('EXT_meshopt_compression');
      await writeFile(file, await io.writeBinary(withDraco(document)));
    }
  });
  const { page } = await openPage();
  const requests = [];
  page.context().on('request', (request) => requests.push(request.url()));
  await page.goto(`${address}?scene=lab&paused`);
  // The room has only a dozen triangles, so the rest are the creature's.
  await page.waitForFunction(() => window.animus?.stage.renderer.info.render.triangles > 1000, null, {
    timeout: 90_000,
  });
  expect(requests.filter((url) => url.endsWith('.wasm'))).not.toEqual([]);
  expect(requests.filter((url) => !url.startsWith(address) && !/^(blob|data):/.test(url))).toEqual([]);
});

it("keeps scenery's addresses to its folder, and loads no decoder for a file that needs none", async () => {
  const { page } = await openModule('tests/browser/scenery.page.ts');
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const json = { asset: { version: '2.0' }, scenes: [{}], buffers: [{ uri: '../secret.bin', byteLength: 4 }] };
  await page.route('**/room.gltf', (route) => route.fulfill({ json }));
  const load = (url) => page.evaluate((path) => window.subject.load(path, {}), url);
  await expect(load('/scenes/room.gltf')).rejects.toThrow('It uses "../secret.bin", which is outside its folder.');
  await load('/scenes/lab.glb');
  expect(requests.filter((url) => /draco|secret/.test(url))).toEqual([]);
});
