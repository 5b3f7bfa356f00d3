// What `herd` takes of a link, on a real socket from the built `animus serve`, and what its snapshots cost each end.
import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { sum } from '../src/contracts/maths.ts';
import { MOTION } from '../src/contracts/motion-record.ts';
import { STEPS_PER_SECOND } from '../src/contracts/time.ts';
import { createSimulation, takeSnapshot } from '../src/index.ts';
import { openRoomLink } from '../src/link/open-room-link.ts';
import { SnapshotPacker, SnapshotUnpacker } from '../src/link/snapshot-bytes.ts';
import type { EditionSnapshot } from '../src/simulation/messages.ts';
import { createSpan, mixSpan, placeOf, spanOf, type Blend } from '../src/stage/spans.ts';
import {
  clap,
  MOST_BITS_PER_SECOND,
  spreadThrough,
  visitHerd,
  VISITORS,
  walkRound,
  worstSecond,
} from './herd-visit.ts';
import { serve, withDataFolder } from './served.ts';
import { threeFigures, timingOf } from './timing.ts';
import { bundledScene } from './visited.ts';

type Row = Record<string, number | string>;

const CALM_STEPS = Number(process.env.BENCH_SECONDS ?? 10) * STEPS_PER_SECOND;
/** Long enough for a ripple to cross the herd. */
const STARTLE_STEPS = Math.min(CALM_STEPS, 6 * STEPS_PER_SECOND);
/** Metres. A creature that is this far off the ground has jumped. */
const ALOFT = 0.02;

function rates(bytes: readonly number[]): Row {
  const calm = bytes.slice(STEPS_PER_SECOND, CALM_STEPS);
  const worst = worstSecond(bytes);
  return {
    'calm, Mbit/s': threeFigures((8e-6 * STEPS_PER_SECOND * sum(calm)) / calm.length),
    'worst second, Mbit/s': threeFigures(worst / 1e6),
    target: `${worst < MOST_BITS_PER_SECOND ? 'met' : 'MISSED'}: under 5`,
  };
}

function noteJumps(jumped: Set<number>, snapshot: EditionSnapshot): void {
  const [span, place] = [createSpan(), new Float64Array(5)];
  const moment = { from: snapshot, to: snapshot, u: 0, step: snapshot.step };
  for (let i = 0; i < snapshot.creatures.length; i++)
    if (placeOf(place, spanOf(span, moment, i))[3] > ALOFT) jumped.add(i);
}

/** The first visitor comes by way of a relay that counts all that the host sends. A second is 30 of the host's steps. */
async function countBytes(address: string, count: number): Promise<Row> {
  let total = 0;
  const relay = createServer((near) => {
    const far = connect(Number(new URL(address).port), '127.0.0.1').on('data', ({ length }) => (total += length));
    near.pipe(far).pipe(near);
    for (const end of [near, far]) end.on('error', () => undefined).unref();
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const counted = `http://127.0.0.1:${(relay.address() as AddressInfo).port}/`;
  const link = await openRoomLink({ folder: counted, role: 'visitor' });
  await link.request({ type: 'bodies' });
  const joining = total;
  const places = link.snapshot.creatures.map(({ motion }) => motion.position);
  const spots = count === 1 ? [link.description.visitor.position] : spreadThrough(places, count);
  const others = await Promise.all(spots.slice(1).map(() => openRoomLink({ folder: address, role: 'visitor' })));

  const [bytes, jumped] = [[] as number[], new Set<number>()];
  await new Promise<void>((resolve) =>
    link.onSnapshot((snapshot) => {
      bytes.push(bytes.length === 0 ? 0 : total);
      total = 0;
      [link, ...others].forEach((each, i) => {
        each.send(walkRound('', spots[i], bytes.length));
        if (bytes.length === CALM_STEPS) each.send(clap(''));
      });
      if (bytes.length > CALM_STEPS) noteJumps(jumped, snapshot);
      if (bytes.length === CALM_STEPS + STARTLE_STEPS) resolve();
    }),
  );
  for (const each of [link, ...others, relay]) each.close();
  return { jumped: jumped.size, ...rates(bytes), 'kB to join': Math.round(joining / 1000) };
}

async function onSockets(data: string): Promise<Record<string, Row>> {
  const host = await serve(['--data', data, '--scene', 'herd', '--seed', '1']);
  try {
    return {
      'one visitor claps': await countBytes(host.address, 1),
      [`${VISITORS} spread through it clap`]: await countBytes(host.address, VISITORS),
    };
  } finally {
    await host.kill();
  }
}

/** Times each call of one kind of work, and notes how much the heap grew by it. */
class Meter {
  readonly #micros: number[] = [];
  readonly #garbage: number[] = [];

  measure<T>(work: () => T): T {
    const [heap, startMs] = [process.memoryUsage().heapUsed, performance.now()];
    const result = work();
    this.#micros.push(1000 * (performance.now() - startMs));
    this.#garbage.push(process.memoryUsage().heapUsed - heap);
    return result;
  }

  /** Without the first second, in which the code is compiled. */
  get timing(): Row {
    return { ...timingOf(this.#micros.slice(STEPS_PER_SECOND)) };
  }

  /** The median leaves out the calls that met a collection, so it is only for work in which most meet none. */
  get row(): Row {
    const kilobytes = timingOf(this.#garbage.slice(STEPS_PER_SECOND))['median µs'] / 1000;
    return { ...this.timing, 'kB of garbage': threeFigures(kilobytes) };
  }
}

async function inProcess(): Promise<{ costs: Record<string, Row>; stream: Row }> {
  const simulation = createSimulation(await bundledScene('herd'), { seed: 1 });
  const { creatures } = simulation;
  const stepVisit = visitHerd(simulation, CALM_STEPS);
  const [packer, unpacker] = [new SnapshotPacker(), new SnapshotUnpacker()];
  const [pack, unpack, place, mix, clone] = Array.from({ length: 5 }, () => new Meter());
  const [span, where, sums] = [createSpan(), new Float64Array(5), new Float64Array(2)];
  const placeAll = (moment: Blend): void => {
    for (let i = 0; i < creatures.length; i++) sums[0] += placeOf(where, spanOf(span, moment, i))[0];
  };
  const mixAll = (moment: Blend): void => {
    for (let i = 0; i < creatures.length; i++) sums[1] += mixSpan(spanOf(span, moment, i))[MOTION.position];
  };
  const [bytes, jumped] = [[] as number[], new Set<number>()];
  let from = unpacker.unpack(packer.pack(simulation));
  while (simulation.step < CALM_STEPS + STARTLE_STEPS) {
    stepVisit();
    const packed = pack.measure(() => packer.pack(simulation));
    const to = unpack.measure(() => unpacker.unpack(packed));
    const moment = { from, to, u: 0.5, step: from.step + 0.5 };
    place.measure(() => placeAll(moment));
    mix.measure(() => mixAll(moment));
    if (simulation.step % 5 === 0 || simulation.step <= STEPS_PER_SECOND)
      clone.measure(() => structuredClone(takeSnapshot(simulation)));
    bytes.push(packed.length);
    if (simulation.step > CALM_STEPS) noteJumps(jumped, to);
    from = to;
  }
  if (Math.abs(sums[0] - sums[1]) > 1e-3) throw new Error('The places and the mixed motions disagree.');
  const costs = {
    'pack, in each step': pack.row,
    'unpack, in each step': unpack.row,
    'place all for culling, in each frame': place.row,
    'mix the motions of all, were all drawn near': mix.row,
    'for comparison: takeSnapshot and structuredClone': clone.timing,
  };
  return { costs, stream: { jumped: jumped.size, ...rates(bytes) } };
}

export async function benchSnapshots(): Promise<Record<'links' | 'costs', Record<string, Row>>> {
  const { costs, stream } = await inProcess();
  const links = {
    ...(await withDataFolder(onSockets)),
    [`${VISITORS} in it, and it starts as one (no socket)`]: stream,
  };
  return { links, costs };
}
