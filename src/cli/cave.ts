import { basename, dirname } from 'node:path';
import { Argument, type Command } from 'commander';
import { formatProblem } from '../contracts/problems.ts';
import { importCave } from '../formats/import-cave.ts';
import { PRESETS, presetText } from '../host/cave-file.ts';
import { diskFiles } from '../host/disk-files.ts';
import { countsOf } from './check-cave.ts';

export function addCave(program: Command): void {
  const cave = program.command('cave').description('print a cave.json, from a preset or from a cluster file');
  cave
    .command('preset')
    .description('print a commented cave.json to start from')
    .addArgument(new Argument('<name>', 'the shape of the room').choices(PRESETS))
    .action(async (name: string) => void process.stdout.write(await presetText(name)));
  cave
    .command('import')
    .description('print a cave.json from an SGCT, nDisplay or MPCDI file, and say what was left out')
    .argument('<file>', 'an SGCT .json or .xml, an .ndisplay, or an .mpcdi or its .xml')
    .option('--partial', 'leave out what cannot be imported, such as a viewport with no flat wall, and go on')
    .action(importFile);
}

async function importFile(path: string, options: { partial?: boolean }): Promise<void> {
  const { format, text, cave, warnings } = await importCave(diskFiles(dirname(path)), basename(path), options);
  process.stdout.write(text);
  for (const warning of warnings) console.error(formatProblem(warning));
  console.error(`Imported ${countsOf(cave)} from ${format}.`);
}
