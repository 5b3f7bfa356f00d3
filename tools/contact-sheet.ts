// Draws every pose of a bundled species, and a strip of each gait, to one picture.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { Command } from 'commander';
import { chromium } from 'playwright-core';
import { chromiumOptions } from '../scripts/chromium.js';
import type { Sheet } from './contact-sheet.page.ts';
import { serveSource } from './source-server.ts';

const command = new Command('npm run contact-sheet --')
  .option('--species <name>', 'a folder of assets/creatures', 'alebrije')
  .option('--out <file>', 'the PNG to write (default: dist/contact-sheets/<name>.png)')
  .parse();
const { species, out = `dist/contact-sheets/${species}.png` } = command.opts<{ species: string; out?: string }>();

async function draw(): Promise<Sheet> {
  const browser = await chromium.launch(chromiumOptions());
  const source = await serveSource();
  try {
    const page = await browser.newPage();
    await page.goto(`${source.address}blank.html`);
    return await page.evaluate<Sheet>(
      `import('/tools/contact-sheet.page.ts').then((module) => module.contactSheet(${JSON.stringify(species)}))`,
    );
  } finally {
    await Promise.all([browser.close(), source.close()]);
  }
}

const sheet = await draw();
if ('problem' in sheet) command.error(sheet.problem);
else {
  await mkdir(dirname(out), { recursive: true });
  await writeFile(out, sheet.png.slice(sheet.png.indexOf(',') + 1), 'base64');
  console.log(`Wrote ${resolve(out)}`);
}
