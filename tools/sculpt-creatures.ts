// Sculpts, skins, paints and poses the bundled species. An optional argument names another folder to write to.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { alebrije } from './creatures/alebrije/species.ts';
import { nahual } from './creatures/nahual/species.ts';
import { buildLibraries, buildSpecies } from './sculpt/build.ts';

const root = process.argv[2] ?? fileURLToPath(new URL('../assets/creatures', import.meta.url));

for (const species of [alebrije, nahual]) {
  const { glb, mask } = await buildSpecies(species);
  const folder = join(root, species.name);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, `${species.name}.glb`), glb);
  await writeFile(join(folder, `${species.name}-mask.png`), mask);
  for (const [name, library] of await buildLibraries(species)) {
    await mkdir(join(folder, 'poses'), { recursive: true });
    await writeFile(join(folder, 'poses', `${name}.glb`), library);
  }
  console.log(`Wrote ${folder}`);
}
