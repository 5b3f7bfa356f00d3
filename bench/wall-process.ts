import { once } from 'node:events';
import { hostMs } from '../src/host/clock.ts';
import { probe } from './wall-probe.ts';

const finish = await probe(process.argv[2], hostMs);
process.send?.('joined');
await once(process, 'message');
process.send?.(finish(), () => process.exit());
