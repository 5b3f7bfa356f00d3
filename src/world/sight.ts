import { vec3 } from 'gl-matrix';
import { floorDistance, RADIANS_PER_DEGREE, type Vec3 } from '../contracts/maths.ts';
import type { Sensed } from '../contracts/percepts.ts';
import type { Part, Stimuli } from './blackboard.ts';
import { gather } from './grid.ts';
import { forget, note, rounded, type Observer, type Surroundings } from './observer.ts';
import { FEATURE, type Senses } from './senses-schema.ts';
import { isBlocked, type Solids } from './solids.ts';

/** Visitors have places of their own, so that one who hides cannot even crowd out something else. */
const MOST_SEEN = { visitors: 5, standingOut: 3, others: 6 };
/** How many creatures and things it considers at all. */
const CANDIDATES = 16;
/** One that it already sees counts as this much nearer, so that two at the edge of its notice do not flicker. */
const HELD_GAZE = 0.7;
/** And so does a visitor who is new to it, or who moves, so that a crowd does not hide them. */
const STRIKING = { share: 0.3, speed: 0.3 };
const CHEST_BELOW_HEAD = 0.45;
/** Metres across the floor. */
const NEAR = 1.2;

type Sight = NonNullable<Senses['sight']>;
const nearby: Stimuli[] = [];
const line: Vec3 = [0, 0, 0];

/** The senses that run at 10 Hz: sight, and the further features that a mind declares. */
export function look(observer: Observer, { board, solids }: Surroundings): void {
  const { sight, features } = observer.senses;
  const wereSeen = observer.sources.filter((source) => source.seen).map((source) => source.id);
  for (const source of observer.sources) {
    source.seen = false;
    forget(source, 0, FEATURE.loudness);
    forget(source, FEATURE.firstDeclared, source.values.length);
  }

  const declared = Object.entries(features);
  const range = Math.max(sight?.range ?? 0, ...declared.map(([, feature]) => feature.range));
  gather(nearby, board.grid, observer.self.head, range, CANDIDATES);
  for (const [candidates, most] of [
    [board.visitors, MOST_SEEN.visitors],
    [board.standingOut, MOST_SEEN.standingOut],
    [nearby, MOST_SEEN.others],
  ] as const) {
    let count = 0;
    for (const stimuli of nearestFirst(candidates, observer, wereSeen)) {
      const seen = sight !== null && see(observer, sight, solids, stimuli);
      const sensed = senseFeatures(observer, declared, stimuli, seen);
      if ((seen || sensed) && ++count === most) break;
    }
  }
  for (const id of observer.heeds ?? []) {
    const stimuli = board.front.byId.get(id);
    if (stimuli && sight && see(observer, sight, solids, stimuli)) senseFeatures(observer, declared, stimuli, true);
  }
}

function nearestFirst(candidates: readonly Stimuli[], { id, self, sources }: Observer, wereSeen: string[]): Stimuli[] {
  const strikes = ({ id: other, kind, head }: Stimuli): boolean =>
    kind === 'visitor' &&
    (vec3.length(head.velocity) > STRIKING.speed || !sources.some((source) => source.id === other));
  return candidates
    .filter((stimuli) => stimuli.id !== id)
    .map((stimuli) => ({
      stimuli,
      distance:
        vec3.distance(self.head, stimuli.centre) *
        (strikes(stimuli) ? STRIKING.share : wereSeen.includes(stimuli.id) ? HELD_GAZE : 1),
    }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ stimuli }) => stimuli);
}

function isInSight({ self }: Observer, sight: Sight, solids: Solids, point: Readonly<Vec3>): boolean {
  const distance = vec3.length(vec3.subtract(line, point, self.head));
  const edge = Math.cos((sight.fieldOfViewDegrees / 2) * RADIANS_PER_DEGREE);
  return (
    distance <= sight.range && vec3.dot(line, self.forward) >= edge * distance && !isBlocked(solids, self.head, point)
  );
}

function see(observer: Observer, sight: Sight, solids: Solids, stimuli: Stimuli): boolean {
  const { head, centre, holder } = stimuli;
  const inSight = (point: Readonly<Vec3>): boolean => isInSight(observer, sight, solids, point);
  const isMine = holder !== null && 'creature' in holder && holder.creature === observer.id;
  const bodyShows =
    isMine ||
    inSight(head.position) ||
    (stimuli.kind !== 'thing' && inSight([centre[0], trunkHeight(stimuli), centre[2]]));
  const hands = stimuli.hands.filter((hand) => inSight(hand.position));
  // A hand round a corner gives away where the hand is, and no more.
  const part = bodyShows ? head : hands.at(0);
  const source = part && observer.recordOf(stimuli);
  if (!part || !source) return false;

  source.seen = true;
  blur(source.position, part.position, sight);
  blur(source.centre, bodyShows ? centre : part.position, sight);
  const distance = vec3.length(vec3.subtract(line, observer.self.head, part.position));
  const closing = distance > 0 ? Math.max(0, vec3.dot(line, part.velocity) / distance) : 0;
  note(source, FEATURE.presence, 1);
  note(source, FEATURE.speed, rounded(vec3.length(part.velocity), sight.resolution));
  // A ball that flies past is a game, and only a body that rushes in is a threat.
  if (stimuli.kind !== 'thing')
    note(source, FEATURE.looming, rounded(closing / Math.max(1, distance), sight.resolution));
  note(source, FEATURE.near, Number(floorDistance(observer.self.position, source.centre) <= NEAR));
  blur(source.velocity, part.velocity, sight);
  source.radius = stimuli.radius;
  seeHands(source, hands, part, sight);
  if (stimuli.kind === 'thing') {
    note(source, FEATURE.held, Number(holder !== null && 'visitor' in holder));
    note(source, FEATURE.carried, Number(holder !== null && 'creature' in holder && !isMine));
    note(source, FEATURE.mine, Number(isMine));
    note(source, FEATURE.thrown, Number(stimuli.isThrown));
  }
  return true;
}

function trunkHeight({ kind, head, centre }: Stimuli): number {
  return kind === 'visitor' ? head.position[1] - CHEST_BELOW_HEAD : (head.position[1] + centre[1]) / 2;
}

function seeHands(source: Sensed, hands: Part[], body: Part, sight: Sight): void {
  // A hand that is only carried along by a walk is not moving.
  const speedOf = (hand: Part): number =>
    Math.min(vec3.length(hand.velocity), vec3.distance(hand.velocity, body.velocity));
  const before = source.hand;
  const pull = (hand: Part): number => speedOf(hand) - (before ? 0.5 * vec3.distance(hand.position, before) : 0);
  const liveliest = hands.toSorted((a, b) => pull(b) - pull(a)).at(0);
  source.hand = liveliest ? blur([0, 0, 0], liveliest.position, sight) : null;
  if (liveliest) note(source, FEATURE.handSpeed, rounded(speedOf(liveliest), sight.resolution));
}

function blur(out: Vec3, point: Readonly<Vec3>, { resolution }: Sight): Vec3 {
  for (let axis = 0; axis < 3; axis++) out[axis] = rounded(point[axis], resolution);
  return out;
}

function senseFeatures(
  observer: Observer,
  declared: [string, Senses['features'][string]][],
  stimuli: Stimuli,
  seen: boolean,
): boolean {
  let sensed = false;
  declared.forEach(([name, { by, range, resolution }], i) => {
    if (!Object.hasOwn(stimuli.features, name) || (by === 'sight' && !seen)) return;
    const source = vec3.distance(observer.self.head, stimuli.head.position) <= range && observer.recordOf(stimuli);
    if (!source) return;
    note(source, FEATURE.firstDeclared + i, rounded(stimuli.features[name], resolution));
    sensed = true;
  });
  return sensed;
}
