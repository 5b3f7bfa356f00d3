// Builds the bundled scenery: npx tsx tools/build-scenery.ts [--out FOLDER] [garden] [lab] [meteorites] [checkpoint]
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { buildCheckpoint } from './scenery/checkpoint/checkpoint.ts';
import { buildDesert } from './scenery/desert.ts';
import { buildGarden } from './scenery/garden/garden.ts';
import { buildLab } from './scenery/lab.ts';

const builders = new Map([
  ['garden', buildGarden],
  ['lab', buildLab],
  ['meteorites', buildDesert],
  ['checkpoint', buildCheckpoint],
]);
const { values, positionals: named } = parseArgs({
  options: { out: { type: 'string', default: fileURLToPath(new URL('../assets/scenes', import.meta.url)) } },
  allowPositionals: true,
});

for (const name of named.length > 0 ? named : builders.keys()) {
  const build = builders.get(name);
  if (!build) {
    console.error(`There is no scenery "${name}". Use one of: ${[...builders.keys()].join(', ')}.`);
    process.exit(2);
  }
  const bytes = await build();
  const file = join(values.out, `${name}.glb`);
  await writeFile(file, bytes);
  console.error(`Wrote ${file} (${Math.round(bytes.length / 1000)} kB).`);
}
