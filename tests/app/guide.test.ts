import { BoxGeometry, Mesh, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Guide } from '../../src/app/guide.ts';
import { thingSchema } from '../../src/contracts/things.ts';
import { Ground } from '../../src/devices/ground.ts';
import { Handling } from '../../src/devices/handling.ts';
import { Surroundings } from '../../src/devices/surroundings.ts';

const FRAME = 0.1;
const sign = (hint, x, z) => thingSchema.parse({ id: hint, hint, position: [x, 1, z] });

/** A visitor who looks along −z. A wall stands across z = −2, from x = 1 to x = 5. */
function guided(things, creatures = []) {
  const surroundings = new Surroundings(things, new Ground([new Mesh(new BoxGeometry(4, 4, 0.1).translate(3, 2, -2))]));
  const snapshot = { step: 0, props: [], creatures };
  surroundings.update({ from: snapshot, to: snapshot, u: 0 });
  const guide = new Guide(things, surroundings, new Handling('ana', surroundings));
  const camera = new PerspectiveCamera(60, 2);
  /** The titles shown in each frame. */
  return (seconds, { x = 0, z = 0, touching = false } = {}) =>
    Array.from({ length: Math.round(seconds / FRAME) }, () => {
      const presence = { head: new Vector3(x, 1.3, z), left: null, right: null };
      camera.position.copy(presence.head);
      return guide.update({ presence, camera, device: 'mouse', touching, dt: FRAME }).map(({ title }) => title);
    });
}

describe('hints', () => {
  it('take turns, two at a time, never for what is behind or walled off, and in the end stop asking', () => {
    const inView = [sign('left', -2, -3), sign('ahead', 0, -3), sign('right', 1, -1.4)];
    const frames = guided([...inView, sign('behind', 0, 2), sign('walled', 2.4, -3.5), sign('far', -3, -12)])(150);
    expect(new Set(frames.flat())).toEqual(new Set(['left', 'ahead', 'right']));
    expect(Math.max(...frames.map((titles) => titles.length))).toBe(2);
    for (const { hint } of inView)
      expect(FRAME * frames.flat().filter((title) => title === hint).length).toBeCloseTo(30, 0);
    expect(frames.at(-1)).toEqual([]);
  });

  it('suggest hiding once the visitor has stroked a creature, and until they have hidden', () => {
    const head = [0, 1, -1.6];
    const watch = guided([], [{ id: 'beast', head, hide: { spine: [head, head, head], radius: 0.3 } }]);
    expect(watch(4).at(-1)).toEqual(['Stroke it']);
    expect(watch(2, { touching: true }).at(-1)).toEqual(['Hide from it']);
    watch(3, { x: -20 });
    expect(watch(3).at(-1), 'being far off is not hiding').toEqual(['Hide from it']);
    watch(5, { x: 4, z: -2.6 });
    expect(watch(60).flat()).toEqual([]);
  });
});
