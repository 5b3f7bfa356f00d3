import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

/** The path of a sample file, wherever it lies under the folder given to `npm run test:samples`. */
export function sample(name) {
  const folder = process.env.SAMPLES;
  if (!folder) throw new Error('Run these checks with: npm run test:samples -- DIR');
  const found = readdirSync(folder, { recursive: true }).find((path) => basename(path) === name);
  if (!found) throw new Error(`There is no ${name} under ${folder}.`);
  return join(folder, found);
}
