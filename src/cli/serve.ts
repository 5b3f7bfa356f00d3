import type { Command } from 'commander';
import { ContentError, formatProblem, type Problem } from '../contracts/problems.ts';
import { loadScene } from '../formats/load-scene.ts';
import { openControlPort } from '../host/control-port.ts';
import { diskFiles } from '../host/disk-files.ts';
import { PageLine } from '../host/page-line.ts';
import { chooseScene } from '../host/scenes.ts';
import { serveInstallation } from '../host/web-server.ts';
import { controlOption, folderArgument, numberBetween } from './arguments.ts';

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the pages on this machine, print their address, and swap in files as they are saved')
    .addArgument(folderArgument())
    .option('--scene <name>', 'the scene to show (default: garden)')
    .option('--port <n>', 'the port; 0 takes any that is free', numberBetween(0, 65535), 8080)
    .addOption(controlOption())
    .action(serve);
}

interface Options {
  scene?: string;
  port: number;
  control?: number;
}

async function serve(folder: string, { scene: wanted, port, control: controlPort }: Options): Promise<void> {
  const scene = await chooseScene(folder, wanted);
  // A fault is better told here than on a visitor's screen.
  const loaded = await loadScene(diskFiles(folder), scene);
  const watch = { loaded, onChange: changeTeller() };
  const line = controlPort === undefined ? undefined : new PageLine(tellFailure);
  const control = line && (await openControlPort(controlPort ?? 0, line.switchboard));
  const server = await serveInstallation({ folder, scene, port, line, watch }).catch((error: NodeJS.ErrnoException) => {
    void control?.close();
    if (error.syscall !== 'listen') throw error;
    const message =
      error.code === 'EADDRINUSE' ? 'Another program is using it.' : `It cannot be opened (${error.code}).`;
    throw new ContentError([{ at: { file: `port ${port}` }, message, fix: 'Choose another with --port.' }]);
  });
  console.log(`${loaded.title}: ${server.address}`);
  if (control) console.log(`Taking launch strings on ${control.address}`);
  const close = (): void => {
    line?.switchboard.abandon('The server was stopped.');
    void Promise.all([server.close(), control?.close()]);
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, close);
}

/** The reply itself gives no reason unless its caller has asked for them. */
function tellFailure(id: string, reason: string): void {
  console.error(`Run ${id} failed: ${reason}`.replace(/\p{Cc}/gu, ' '));
}

/** Says what was swapped in, and each problem once for as long as it lasts. */
function changeTeller(): (taken: string[], problems: Problem[]) => void {
  let told: string[] = [];
  return (taken, problems) => {
    const lines = problems.map(formatProblem);
    if (taken.length > 0) console.error(`Updated: ${taken.join(', ')}`);
    for (const line of lines) if (!told.includes(line)) console.error(`Held back until mended: ${line}`);
    told = lines;
  };
}
