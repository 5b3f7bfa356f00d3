import type { Command } from 'commander';
import { ContentError } from '../contracts/problems.ts';
import { loadScene } from '../formats/load-scene.ts';
import { diskFiles } from '../host/disk-files.ts';
import { chooseScene } from '../host/scenes.ts';
import { serveInstallation } from '../host/web-server.ts';
import { folderArgument, numberBetween } from './arguments.ts';

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('serve the pages on this machine, and print their address')
    .addArgument(folderArgument())
    .option('--scene <name>', 'the scene to show (default: garden)')
    .option('--port <n>', 'the port; 0 takes any that is free', numberBetween(0, 65535), 8080)
    .action(serve);
}

async function serve(folder: string, { scene: wanted, port }: { scene?: string; port: number }): Promise<void> {
  const scene = await chooseScene(folder, wanted);
  // A fault is better told here than on a visitor's screen.
  const { title } = await loadScene(diskFiles(folder), scene);
  const server = await serveInstallation({ folder, scene, port }).catch((error: NodeJS.ErrnoException) => {
    if (error.syscall !== 'listen') throw error;
    const message =
      error.code === 'EADDRINUSE' ? 'Another program is using it.' : `It cannot be opened (${error.code}).`;
    throw new ContentError([{ at: { file: `port ${port}` }, message, fix: 'Choose another with --port.' }]);
  });
  console.log(`${title}: ${server.address}`);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.close());
}
