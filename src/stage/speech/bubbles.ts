import { Group, Vector3 } from 'three';
import { clamp, lagShare, lerp } from '../../contracts/maths.ts';
import { STEP_SECONDS } from '../../contracts/time.ts';
import type { Moment } from '../playback.ts';
import { Bubble } from './bubble.ts';
import { layOut, type Box } from './layout.ts';
import type { Outlook } from './outlook.ts';

/** More than this at once could not be read. The nearest speakers have them. */
const MOST_BUBBLES = 6;
const EARSHOT = 25;
const [FADE_SECONDS, SLIDE_LAG] = [0.16, 0.12];
/** A face with its ears and crest, in half-widths of the body: how far its middle is above the head's bone, and its reach. */
const FACE = { rise: 0.55, halfWidth: 0.8, halfHeight: 1 };
/** In ems. */
const GAP = 0.45;
const [_head, _next] = [new Vector3(), new Vector3()];

interface Speaker {
  id: string;
  says: string | undefined;
  face: Box;
  depth: number;
}

/** What creatures say, over their heads. It keeps the simulation's time, so a paused picture stands still. */
export class Bubbles {
  readonly root = Object.assign(new Group(), { name: 'bubbles' });
  /** Those in use come in the order in which they opened. Any beyond the first are made when needed. */
  #bubbles = [new Bubble()];
  #step = -Infinity;

  constructor() {
    this.root.add(this.#bubbles[0].mesh);
  }

  /** The words that can be seen now. */
  get texts(): string[] {
    return this.#bubbles.filter(({ mesh }) => mesh.visible).map(({ text }) => text);
  }

  update(moment: Moment, lookOut: () => Outlook): void {
    const dt = Math.min(1, Math.abs(moment.step - this.#step) * STEP_SECONDS);
    this.#step = moment.step;
    const isSilent = this.#bubbles.every(({ speaker }) => speaker === null);
    if (isSilent && moment.from.creatures.every(({ says }) => says === undefined)) return;

    const outlook = lookOut();
    const speakers = this.#speakersIn(moment, outlook);
    for (const { id, says } of speakers) {
      const bubble = says !== undefined && (this.#bubbles.find(({ speaker }) => speaker === id) ?? this.#open(id));
      if (bubble && bubble.text !== says) bubble.write(says);
    }
    const open = this.#bubbles.flatMap((bubble) => {
      const speaker = speakers.find(({ id }) => id === bubble.speaker);
      bubble.shown = speaker ? clamp(bubble.shown + (speaker.says === undefined ? -dt : dt) / FADE_SECONDS) : 0;
      if (bubble.shown === 0 && speaker?.says === undefined) bubble.speaker = null;
      bubble.mesh.visible = bubble.shown > 0;
      return speaker && bubble.speaker !== null ? [{ bubble, ...speaker }] : [];
    });

    const { em, view } = outlook;
    const wishes = open.map(({ face, bubble: { halfWidth, halfHeight, goal } }) => ({
      face,
      halfWidth: halfWidth * em,
      halfHeight: halfHeight * em,
      before: goal,
    }));
    layOut(wishes, view, GAP * em).forEach(({ x, y }, i) => {
      const { bubble, face, depth } = open[i];
      const share = bubble.goal ? lagShare(dt, SLIDE_LAG) : 1;
      const goal = (bubble.goal = { x: x - face.x, y: y - face.y });
      bubble.offset = { x: lerp(bubble.offset.x, goal.x, share), y: lerp(bubble.offset.y, goal.y, share) };
      bubble.place(outlook, face, depth);
    });
  }

  #speakersIn({ from, to, u }: Moment, outlook: Outlook): Speaker[] {
    const speakers = from.creatures.flatMap(({ id, says, head, hide: { radius } }, i): Speaker[] => {
      if (says === undefined && !this.#bubbles.some(({ speaker }) => speaker === id)) return [];
      _head.fromArray(head).lerp(_next.fromArray(to.creatures[i]?.head ?? head), u).y += FACE.rise * radius;
      const spot = outlook.spotOf(_head);
      if (!spot || spot.depth > EARSHOT) return [];
      const { x, y, depth } = spot;
      const face = {
        x,
        y,
        halfWidth: (FACE.halfWidth * radius) / depth,
        halfHeight: (FACE.halfHeight * radius) / depth,
      };
      return [{ id, says, face, depth }];
    });
    return speakers.sort((a, b) => a.depth - b.depth).slice(0, MOST_BUBBLES);
  }

  #open(speaker: string): Bubble | undefined {
    const isFull = this.#bubbles.length === MOST_BUBBLES;
    const bubble = this.#bubbles.find((each) => each.speaker === null) ?? (isFull ? undefined : new Bubble());
    if (!bubble) return undefined;
    this.#bubbles = [...this.#bubbles.filter((each) => each !== bubble), bubble];
    this.root.add(bubble.mesh);
    return Object.assign(bubble, { speaker, shown: 0, goal: null });
  }
}
