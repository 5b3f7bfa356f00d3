import { vec3 } from 'gl-matrix';
import type { Rig } from '../expression/rig.ts';
import type { LiveMotion } from '../expression/stepping.ts';
import { createSimulation, restoreSimulation, saveSimulation } from '../simulation/index.ts';
import type { Memory, Scene, Simulation } from '../simulation/index.ts';
import { speciesOf } from '../simulation/scene.ts';

/** By skill and effect. */
type Likeliness = Memory['creatures'][string]['likeliness'];

/** Keeps what creatures had learned of skills that their present minds lack, for when those come back. */
export class SkillShelf {
  #kept = new Map<string, Likeliness>();

  stock({ creatures }: Memory): void {
    this.#kept = new Map(Object.entries(creatures).map(([id, { likeliness }]) => [id, likeliness]));
  }

  of(creature: string): Likeliness {
    return this.#kept.get(creature) ?? {};
  }

  addTo(memory: Memory): Memory {
    for (const [id, { likeliness }] of Object.entries(memory.creatures))
      for (const [skill, effects] of Object.entries(this.of(id))) likeliness[skill] ??= effects;
    return memory;
  }
}

/** The same creatures, in mid-stride, with the species of `scene`. `from` is left as it is. */
export function carryOver(from: Simulation, scene: Scene, shelf: SkillShelf): Simulation {
  const next = restoreSimulation(scene, saveSimulation(from));
  const born = createSimulation(scene, { seed: from.seed }).creatures;
  next.creatures.forEach((creature, i) => {
    // These were settled at its birth by its species' files, which now say otherwise.
    const { body, palette } = born[i];
    const { ahead, behind, radius } = body.locomotion.footprint;
    creature.palette = palette;
    creature.body.motion.size = body.motion.size;
    creature.body.voice.pitch = body.voice.pitch;
    Object.assign(creature.body.locomotion.footprint, { ahead, behind, radius });
    restand(creature.body.motion, speciesOf(from.scene, creature).rig, speciesOf(scene, creature).rig);

    const had = new Set(speciesOf(from.scene, creature).mind.skills.map(({ name }) => name));
    speciesOf(scene, creature).mind.skills.forEach(({ name, effects, learning }, skill) => {
      const kept = learning && !had.has(name) ? shelf.of(creature.id)[name] : undefined;
      if (kept) creature.cognition.skills[skill].likeliness = effects.map((it) => kept[it.name] ?? it.likeliness);
    });
  });
  return next;
}

/** Moves the feet into a new stance. Left in the old one they would all scramble at once, faster than a blend can hide. */
function restand({ feet, heading, size }: LiveMotion, old: Rig, { legs }: Rig): void {
  legs.forEach(({ name, home }, i) => {
    const was = old.legs.find((leg) => leg.name === name)?.home ?? home;
    const shift = vec3.rotateY([0, 0, 0], [home[0] - was[0], 0, home[2] - was[2]], [0, 0, 0], heading);
    for (const point of new Set([feet[i].position, feet[i].landing.position]))
      vec3.scaleAndAdd(point, point, shift, size);
  });
}
