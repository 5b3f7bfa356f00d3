// Saves the memories in the named files to a folder by turns, until it is killed. Prints a line after each save.
import { readFileSync, writeSync } from 'node:fs';
import { openMemoryFolder } from '../../dist/lib/host/memory-folder.js';

const [folder, ...files] = process.argv.slice(2);
const memories = files.map((file) => JSON.parse(readFileSync(file, 'utf8')));
const kept = await openMemoryFolder(folder);
if (kept.readOnly) throw new Error('The folder is still locked.');
for (let turn = 0; ; turn++) {
  await kept.save(memories[turn % memories.length]);
  writeSync(1, `${turn}\n`);
}
