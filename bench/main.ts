// The cost of a step and of posing, and whether a long run's heap stays flat.
import { cpus } from 'node:os';
import { benchDemeanour } from './demeanour.ts';
import { benchHeap } from './heap.ts';
import { benchPosing } from './posing.ts';
import { benchSteps } from './steps.ts';

console.log(`Node ${process.version} on ${process.arch}, ${cpus().length} × ${cpus()[0].model}`);
console.log('\nOne step of 1/30 s, with a visitor who walks about, waves and claps');
console.table(await benchSteps());
console.log('Posing one Alebrije');
console.table(await benchPosing());
console.log('Solving a demeanour from 50 edits, which should take under 100 ms');
console.table(await benchDemeanour());
console.log('One creature in the lab, with that visitor');
console.table(await benchHeap());
