import { Vector3 } from 'three';
import type { Moment } from '../playback.ts';
import type { Box } from './layout.ts';
import type { Outlook } from './outlook.ts';

/** More than this at once could not be read. The nearest speakers have them. */
export const MOST_BUBBLES = 6;
export const FADE_SECONDS = 0.16;
/** In ems: round each bubble. */
export const GAP = 0.45;
const EARSHOT = 25;
/** A face with its ears and crest, in half-widths of the body: how far its middle is above the head's bone, and its reach. */
const FACE = { rise: 0.55, halfWidth: 0.8, halfHeight: 1 };
const [_head, _next] = [new Vector3(), new Vector3()];

export interface Speaker {
  id: string;
  says: string | undefined;
  face: Box;
  depth: number;
}

/** Those who speak or still have a bubble, the nearest first. */
export function speakersIn(
  { from, to, u }: Pick<Moment, 'from' | 'to' | 'u'>,
  outlook: Outlook,
  hasBubble: (id: string) => boolean,
): Speaker[] {
  const speakers = from.creatures.flatMap(({ id, says, head, hide: { radius } }, i): Speaker[] => {
    if (says === undefined && !hasBubble(id)) return [];
    _head.fromArray(head).lerp(_next.fromArray(to.creatures[i]?.head ?? head), u).y += FACE.rise * radius;
    const spot = outlook.spotOf(_head);
    if (!spot || spot.depth > EARSHOT) return [];
    const { x, y, depth } = spot;
    const face = { x, y, halfWidth: (FACE.halfWidth * radius) / depth, halfHeight: (FACE.halfHeight * radius) / depth };
    return [{ id, says, face, depth }];
  });
  return speakers.sort((a, b) => a.depth - b.depth).slice(0, MOST_BUBBLES);
}
