import { Group, type Camera, type Object3D } from 'three';
import { clamp, smooth } from '../contracts/maths.ts';
import type { Motion } from '../contracts/motion.ts';
import type { CreatureSnapshot } from '../contracts/snapshot.ts';
import { STEPS_PER_SECOND } from '../contracts/time.ts';
import { mixMotion } from '../expression/motion.ts';
import { createPosedBody, poseBody, type PosedBody } from '../expression/pose-body.ts';
import type { Bodies, EditionSnapshot } from '../simulation/messages.ts';
import { loadCompany, type Company, type Costume } from './company.ts';
import { isSameBody, likePose } from './creatures/likeness.ts';
import { applyFade, measureFade, shrink, type PoseFade } from './creatures/pose-fade.ts';
import type { Moment } from './playback.ts';

const BLEND_STEPS = 0.5 * STEPS_PER_SECOND;
/** A body is never scaled to nothing, which would leave its normals and its shadow undefined. */
const SMALLEST = 1e-3;

/** A swap that is being blended. The lists are by creature. */
interface Changeover {
  step: number;
  fades: (PoseFade | undefined)[];
  /** For one that has become another body altogether: the old one as last posed, which shrinks as the new one grows. */
  parting: ({ body: PosedBody; motion: Motion } | undefined)[];
  /** What draws those. */
  costumes: Costume[];
}

/** Both bodies are large at the middle of the change, so that the creature does not seem to vanish. */
const sizeFor = (share: number): number => Math.max(SMALLEST, Math.sin((share * Math.PI) / 2));
const editionOf = ({ edition = 0 }: EditionSnapshot): number => edition;
const formerOf = ({ former }: EditionSnapshot, { edition }: Company): CreatureSnapshot[] | undefined =>
  former?.edition === edition ? former.creatures : undefined;

/** All the creatures of a scene, as drawn. Each snapshot is posed by the rigs of its own edition. */
export class Cast {
  readonly root = Object.assign(new Group(), { name: 'creatures' });

  readonly #compile: (root: Object3D) => Promise<unknown>;
  #shown: Company | null = null;
  /** Editions that no drawn snapshot has reached yet, oldest first. */
  #waiting: Company[] = [];
  #changeover: Changeover | null = null;
  /** Every one that has not been disposed of. */
  readonly #costumes = new Set<Costume>();
  #loading = 0;

  /** `compile` readies an object's shaders before it is first drawn. */
  constructor(compile: (root: Object3D) => Promise<unknown>) {
    this.#compile = compile;
  }

  /** As last drawn, in the order of the scene's description. */
  get motions(): Motion[] {
    return this.#shown?.motions ?? [];
  }

  /** Gets ready to draw an edition, which takes over with its first snapshot. Rejects with a `ContentError`. */
  async prepare(bodies: Bodies): Promise<void> {
    this.#loading++;
    try {
      const company = await loadCompany(bodies, [...this.#costumes]);
      const fresh = company.costumes.filter((costume) => !this.#costumes.has(costume));
      for (const costume of fresh) this.#costumes.add(costume);
      if (!this.#shown) return void (this.#shown = company);
      for (const { troupe } of fresh) await this.#compile(troupe.root);
      // While no frames are drawn, as in a hidden tab, editions must not pile up. The simulation is at the last one.
      this.#waiting = [...this.#waiting.slice(-1), company];
    } finally {
      this.#loading--;
      this.#tidy();
    }
  }

  update({ from, to, u, step, reached }: Moment, camera: Camera): void {
    const next = this.#waiting.find(({ edition }) => edition === editionOf(from));
    if (next) this.#changeTo(next, [...reached, from]);
    const shown = this.#shown;
    if (!shown) return;
    if (editionOf(from) === shown.edition) {
      const later = editionOf(to) === shown.edition ? to.creatures : (formerOf(to, shown) ?? from.creatures);
      shown.motions.forEach((motion, i) => mixMotion(motion, from.creatures[i].motion, later[i].motion, u));
    }
    if (this.#changeover && this.#shareAt(step) === 0) {
      this.#changeover = null;
      this.#tidy();
    }

    for (const { troupe, members } of shown.costumes) {
      const motions = members.map((index) => shown.motions[index]);
      troupe.update(motions, camera, (out, motion, individual) =>
        this.#pose(out, shown, members[individual], motion, step),
      );
    }
    for (const costume of this.#changeover?.costumes ?? []) this.#drawParting(costume, camera, step);
  }

  dispose(): void {
    this.#shown = this.#changeover = null;
    this.#waiting = [];
    this.#tidy();
  }

  /** How much of the old look is left. It follows the simulation's time, so that displays agree. */
  #shareAt(step: number): number {
    return this.#changeover ? 1 - smooth(clamp((step - this.#changeover.step) / BLEND_STEPS)) : 0;
  }

  #pose(out: PosedBody, { rigs }: Company, index: number, motion: Motion, step: number): void {
    poseBody(out, rigs[index], motion);
    const fade = this.#changeover?.fades[index];
    if (fade) applyFade(out, rigs[index].skeleton, fade, this.#shareAt(step));
    if (this.#changeover?.parting[index]) shrink(out, motion.position, sizeFor(1 - this.#shareAt(step)));
  }

  #drawParting({ troupe, members }: Costume, camera: Camera, step: number): void {
    const parting = members.flatMap((index) => this.#changeover?.parting[index] ?? []);
    const motions = parting.map(({ motion }) => motion);
    troupe.update(motions, camera, (out, { position }, individual) => {
      out.pose.set(parting[individual].body.pose);
      out.world.set(parting[individual].body.world);
      shrink(out, position, sizeFor(this.#shareAt(step)));
    });
  }

  /** Frames so slow that they miss an edition's first snapshot have nothing to blend from, and cut. */
  #changeTo(next: Company, snapshots: EditionSnapshot[]): void {
    const first = snapshots.find((snapshot) => snapshot.former && editionOf(snapshot) === next.edition);
    const old = this.#shown;
    const former = first && old && formerOf(first, old);
    this.#changeover = former ? this.#measure(old, former, next, first) : null;
    this.#shown = next;
    this.#waiting = this.#waiting.filter(({ edition }) => edition > next.edition);
    this.#tidy();
  }

  #measure(old: Company, former: CreatureSnapshot[], next: Company, { step, creatures }: EditionSnapshot): Changeover {
    const changeover: Changeover = { step, fades: [], parting: [], costumes: [] };
    for (const { members } of next.costumes) {
      const [was, is] = [old, next].map(({ models, rigs }) => ({ model: models[members[0]], rig: rigs[members[0]] }));
      const isSame = isSameBody(was, is);
      if (!isSame) changeover.costumes.push(...old.costumes.filter(({ model }) => model === was.model));
      for (const index of members) {
        const [before, after] = [createPosedBody(old.rigs[index]), createPosedBody(next.rigs[index])];
        this.#pose(before, old, index, former[index].motion, step);
        if (isSame) {
          poseBody(after, next.rigs[index], creatures[index].motion);
          changeover.fades[index] = measureFade(after, is.model.skeleton, likePose(was, before, is));
        } else changeover.parting[index] = { body: before, motion: former[index].motion };
      }
    }
    return changeover;
  }

  /** Shows the costumes that are drawn, and frees those that nothing needs. */
  #tidy(): void {
    const drawn = [...(this.#shown?.costumes ?? []), ...(this.#changeover?.costumes ?? [])];
    for (const costume of this.#costumes) {
      if (drawn.includes(costume)) this.root.add(costume.troupe.root);
      else costume.troupe.root.removeFromParent();
      const isAwaited = this.#loading > 0 || this.#waiting.some(({ costumes }) => costumes.includes(costume));
      if (drawn.includes(costume) || isAwaited) continue;
      costume.troupe.dispose();
      this.#costumes.delete(costume);
    }
  }
}
