import { vec3 } from 'gl-matrix';
import type { Deed } from '../contracts/inputs.ts';
import { clamp, floorDistance } from '../contracts/maths.ts';
import type { Contact } from '../contracts/snapshot.ts';
import { HANDS } from '../contracts/things.ts';
import { STEP_SECONDS } from '../contracts/time.ts';
import { gapToHide, SHOVING_SPEED, STROKING_SPEED } from '../contracts/touch.ts';
import type { Blackboard, Stimuli } from './blackboard.ts';
import type { Visitor } from './visitors.ts';

/** What each deed feels like to the creature. */
export const SENSATIONS: Record<Deed, string> = { feed: 'food', pet: 'touch', greet: 'greeting', shove: 'push' };

/** A wave is a hand no lower than this under the head, moving this fast for this long. */
const WAVE = { metresBelowHead: 0.45, speed: 0.5, seconds: 0.45, pause: 3 };
const PAW_RADIUS = 0.07;

/** Turns a visitor's deeds, and what their hands do, into sensations. `source` is their entry on the back page. */
export function touchCreatures(
  board: Blackboard,
  visitor: Visitor,
  source: Stimuli,
  creatures: readonly Stimuli[],
  contacts: Contact[],
): void {
  const cause = (receiver: string | null, deed: Deed): void =>
    void board.back.sensations.push({ source, receiver, feature: SENSATIONS[deed], limb: -1 });
  const distance = (creature: Stimuli): number => floorDistance(creature.centre, source.centre);
  for (const { deed, to } of visitor.deeds.splice(0)) {
    const receiver = to ?? creatures.toSorted((a, b) => distance(a) - distance(b)).at(0)?.id;
    if (receiver) cause(receiver, deed);
  }

  let isWaving = false;
  for (const side of HANDS) {
    const hand = visitor[side];
    const touched = hand && creatures.find(({ hide }) => gapToHide(hide, hand.position) <= 0);
    const speed = hand ? vec3.length(hand.velocity) : 0;
    if (touched) {
      const shoves = visitor.touching[side] !== touched.id && speed > SHOVING_SPEED;
      if (shoves || (speed > STROKING_SPEED && speed <= SHOVING_SPEED)) cause(touched.id, shoves ? 'shove' : 'pet');
      contacts.push({ visitor: visitor.id, hand: side, force: shoves ? 1 : 0.5 * clamp(speed / SHOVING_SPEED) });
    } else if (hand && hand.position[1] > source.head.position[1] - WAVE.metresBelowHead) {
      isWaving ||= Math.min(speed, vec3.distance(hand.velocity, source.head.velocity)) > WAVE.speed;
    }
    visitor.touching[side] = touched ? touched.id : null;
  }

  // Below 0 it is the pause after a wave. A still moment, as at each end of one, sets it back only a little.
  if (isWaving || visitor.wavedFor < 0) visitor.wavedFor += STEP_SECONDS;
  else visitor.wavedFor = Math.max(0, visitor.wavedFor - STEP_SECONDS / 2);
  if (visitor.wavedFor < WAVE.seconds) return;
  visitor.wavedFor = -WAVE.pause;
  cause(null, 'greet');
}

/** A hot thing burns the paws that touch it. */
export function burnPaws(board: Blackboard, source: Stimuli, creatures: readonly Stimuli[]): void {
  for (const { id, paws } of creatures) {
    const limb = paws.findIndex((paw) => vec3.distance(paw, source.centre) <= source.radius + PAW_RADIUS);
    if (limb >= 0) board.back.sensations.push({ source, receiver: id, feature: 'heat', limb });
  }
}
