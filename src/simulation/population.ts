import { floorDistance, RADIANS_PER_DEGREE, type Vec3 } from '../contracts/maths.ts';
import { ContentError } from '../contracts/problems.ts';
import { draw, type Random } from '../contracts/random.ts';
import { footprintOf } from '../expression/locomotion.ts';
import { overlap, type Placed } from '../world/contact.ts';
import { nearestFooting, planRoute } from '../world/navigation.ts';
import { speciesOf, type Placement, type Scene } from './scene.ts';

const TRIES = 600;

/** The scene's creatures, cut down or made up to `count` with more of their kind, each with a palette. */
export function populate(scene: Scene, count: number, random: Random): Placement[] {
  const placements = scene.creatures.slice(0, count);
  const ids = new Set([...scene.creatures, ...scene.things].map(({ id }) => id));
  while (placements.length < count) {
    const model = scene.creatures.at(placements.length % scene.creatures.length);
    const spot = model && findRoom(scene, model, placements, random);
    if (!spot) {
      const message = `The scene has room for only ${placements.length} creatures, not ${count}.`;
      throw new ContentError([
        {
          at: { file: scene.file, path: 'creatures' },
          message,
          fix: 'Ask for fewer, or use a scene with more open floor.',
        },
      ]);
    }
    let number = placements.length + 1;
    while (ids.has(`${model.species}-${number}`)) number++;
    const id = `${model.species}-${number}`;
    ids.add(id);
    placements.push({ id, species: model.species, tethered: model.tethered, traits: {}, ...spot });
  }

  return placements.map((placement, i) => {
    const palettes = Object.keys(speciesOf(scene, placement).body.paint?.palettes ?? {});
    return { ...placement, palette: placement.palette ?? palettes[i % palettes.length] };
  });
}

/** Tries further and further from `model`, for a free spot that it could walk to. */
function findRoom(
  scene: Scene,
  model: Placement,
  others: readonly Placement[],
  random: Random,
): Pick<Placement, 'position' | 'headingDegrees'> | null {
  const floor = scene.floorFor(speciesOf(scene, model));
  const taken = others.map((other) => roomTaken(scene, other));
  const widest = 6 + 2 * Math.sqrt(others.length);
  for (let tried = 1; tried <= TRIES; tried++) {
    const reach = widest * Math.sqrt(tried / TRIES);
    const [x, y, z] = model.position;
    const position = nearestFooting(floor, [x + draw(random, -reach, reach), y, z + draw(random, -reach, reach)], 0.1);
    if (!position) continue;
    const spot = { position, headingDegrees: draw(random, -180, 180) };
    const room = roomTaken(scene, { ...model, ...spot, size: undefined });
    if (taken.some((other) => overlap([0, 0, 0], room, other) > 0)) continue;
    const reached: Vec3 = planRoute(floor, model.position, position).at(-1) ?? model.position;
    if (floorDistance(reached, position) < 0.1) return spot;
  }
  return null;
}

function roomTaken(scene: Scene, placement: Placement): Placed {
  const { rig, size: sizes } = speciesOf(scene, placement);
  const size = placement.size ?? Math.max(...sizes);
  const heading = placement.headingDegrees * RADIANS_PER_DEGREE;
  return { centre: placement.position, footprint: footprintOf(rig, size, heading) };
}
