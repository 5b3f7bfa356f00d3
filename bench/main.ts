// The cost of a step and of posing, and whether a long run's heap stays flat.
import { cpus } from 'node:os';
import { benchHeap } from './heap.ts';
import { benchPosing } from './posing.ts';
import { benchSteps } from './steps.ts';

console.log(`Node ${process.version} on ${process.arch}, ${cpus().length} × ${cpus()[0].model}`);
console.log('\nOne step of 1/30 s, with a visitor who walks about, waves and claps');
console.table(await benchSteps());
console.log('Posing one Alebrije');
console.table(await benchPosing());
console.log('One creature in the lab, with that visitor');
console.table(await benchHeap());
