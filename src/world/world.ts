import { floorDistance } from '../contracts/maths.ts';
import type { Contact, SoundCue } from '../contracts/snapshot.ts';
import type { ThingDefinition } from '../contracts/things.ts';
import { entryOf, swap, type Blackboard, type Stimuli } from './blackboard.ts';
import { moveFigures } from './figures.ts';
import { handleThings, mouthThings, type Belongings } from './handling.ts';
import type { Solids } from './solids.ts';
import { moveThing, postThing, type Thing } from './things.ts';
import { burnPaws, SENSATIONS, touchCreatures } from './touching.ts';
import { postVisitor, type Visitor } from './visitors.ts';

/** All that is not a creature. */
export interface World {
  step: number;
  board: Blackboard;
  visitors: Visitor[];
  things: Thing[];
  sounds: SoundCue[];
  contacts: Contact[];
}

/** Metres over which one creature can speak to another, and lay a paw on it. */
const EARSHOT = 8;
const ARMS_LENGTH = 2;

/** Adds visitors and things to the page that the creatures wrote in the last step, settles what all did, and swaps. */
export function turnPage(world: World, definitions: readonly ThingDefinition[], solids: Solids): void {
  const { step, board, visitors, things, sounds, contacts } = world;
  const creatures = board.back.entries.slice(0, board.back.count);
  const belongings = { things, definitions, sounds };
  for (const visitor of visitors) {
    touchCreatures(board, visitor, postVisitor(board, visitor), creatures, contacts);
    handleThings(visitor, belongings, step);
  }
  moveFigures(visitors, solids);
  for (const creature of creatures) carryOut(board, creature, belongings);

  const places = definitions.filter(({ marks }) => marks);
  things.forEach((thing, i) => {
    moveThing(thing, definitions[i], { board, solids, visitors, sounds });
    postThing(board, thing, definitions[i], places, step);
    const entry = thing.hot && entryOf(board, thing.id);
    if (entry) burnPaws(board, entry, creatures);
  });
  swap(board);
}

function carryOut(board: Blackboard, creature: Stimuli, belongings: Belongings): void {
  for (const act of creature.acts) {
    if (!('to' in act)) {
      mouthThings(board, creature, act, belongings);
      continue;
    }
    const other = entryOf(board, act.to);
    const distance = other?.kind === 'creature' ? floorDistance(other.centre, creature.centre) : Infinity;
    if (distance > (act.verb === 'do' && act.deed !== 'greet' ? ARMS_LENGTH : EARSHOT)) continue;
    if (act.verb === 'do')
      board.back.sensations.push({ source: creature, receiver: act.to, feature: SENSATIONS[act.deed], limb: -1 });
    else board.back.words.push({ ...act, from: creature.id });
  }
}
