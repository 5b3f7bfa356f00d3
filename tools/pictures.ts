// Makes the README's pictures from the built page.
import { mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { PICTURES } from './pictures/shots.ts';
import { openStudio } from './pictures/studio.ts';

const SEED = 1;

const command = new Command('npm run pictures --')
  .addArgument(new Argument('[pictures...]', 'which to make (default: all)').choices(Object.keys(PICTURES)))
  .option('--out <folder>', 'where to write them', 'docs/images')
  .parse();
const { out } = command.opts<{ out: string }>();

await mkdir(out, { recursive: true });
const studio = await openStudio('assets');
try {
  for (const [name, { file, make, scene = 'garden' }] of Object.entries(PICTURES)) {
    if (command.args.length > 0 && !command.args.includes(name)) continue;
    const take = await studio.take(scene, SEED);
    const bytes = await make(take);
    await take.close();
    await writeFile(resolve(out, file), bytes);
    console.log(`Wrote ${resolve(out, file)} (${Math.round(bytes.length / 1000)} kB)`);
  }
} finally {
  await studio.close();
}
