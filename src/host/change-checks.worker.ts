import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { loadScene } from '../formats/load-scene.ts';
import { replyTo } from '../link/questions.ts';
import { createChangeCheck, type Proposal } from './change-checks.ts';
import { borrowFiles } from './threads.ts';

export interface CheckerStart {
  scene: string;
  served: MessagePort;
  proposed: MessagePort;
}
export type ToChecker = { id: number } & Omit<Proposal, 'files'>;

const port = parentPort as MessagePort;
const { scene, served, proposed } = workerData as CheckerStart;
const files = borrowFiles(proposed);
const check = createChangeCheck(scene, await loadScene(borrowFiles(served), scene).catch(() => undefined));
port.on('message', ({ id, ...proposal }: ToChecker) => {
  void replyTo(id, () => check({ ...proposal, files })).then((reply) => port.postMessage(reply));
});
