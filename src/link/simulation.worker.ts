import { loadScene } from '../formats/load-scene.ts';
import { createSimulation, giveMemory } from '../simulation/index.ts';
import type { FromSimulation, ToSimulation } from '../simulation/messages.ts';
import { fetchedFiles } from './fetched-files.ts';
import { failureMessage, startRunner } from './runner.ts';
import type { WorkerStart } from './worker-link.ts';

const post = (message: FromSimulation): void => postMessage(message);

async function start({ folder, scene, seed, paused, memory }: WorkerStart): Promise<void> {
  const simulation = createSimulation(await loadScene(fetchedFiles(folder), scene), { seed });
  if (memory) giveMemory(simulation, memory);
  const runner = startRunner({ simulation, paused, post });
  // The page says nothing more until it has the scene's description, so nothing was missed.
  onmessage = ({ data }: MessageEvent<ToSimulation>) => runner.receive(data);
}

onmessage = ({ data }: MessageEvent<WorkerStart>) => start(data).catch((error: unknown) => post(failureMessage(error)));
