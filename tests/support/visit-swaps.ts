/* global animus, visit */
import { mat4 } from 'gl-matrix';
import { expect } from 'vitest';
import { alebrije } from './libraries.ts';

/** Where each of the Alebrije's joints is bound. */
const BOUND = alebrije.jointPalette.inverseBinds.map((bind) => [...mat4.invert(mat4.create(), bind).slice(12, 15)]);
export const TAIL_TIP = [...alebrije.jointPalette.bones].findLastIndex((bone) =>
  /^Tail\d/.test(alebrije.skeleton.names[bone]),
);

/** For each of some steps, where the first creature's joints are in the texture that skins it. */
export function film({ page }, steps) {
  return page.evaluate(
    async ([count, bound]) => {
      const frames = [];
      for (let i = 0; i < count; i++) {
        visit.blindFrame();
        const shader = { uniforms: {}, vertexShader: '', fragmentShader: '' };
        shader.vertexShader = ['skinning_pars_vertex', 'uv_vertex', 'skinnormal_vertex', 'skinning_vertex']
          .map((it) => `#include <${it}>`)
          .join();
        shader.fragmentShader = '#include <map_pars_fragment> #include <map_fragment>';
        animus.stage.cast.root.children.at(-1).children[0].material.onBeforeCompile(shader);
        const rows = shader.uniforms.individualData.value.image.data;
        const along = (at, [x, y, z]) => rows[at] * x + rows[at + 1] * y + rows[at + 2] * z + rows[at + 3];
        frames.push(bound.map((point, joint) => [0, 4, 8].map((row) => along(12 * joint + row, point))));
        await animus.link.request({ type: 'step', count: 1 });
      }
      return frames;
    },
    [steps, BOUND],
  );
}

export const apart = (a, b) => Math.hypot(...a.map((x, axis) => x - b[axis]));

/** The furthest that any joint moves from one frame to the next, in metres. */
export const longestMove = (frames) =>
  Math.max(...frames.slice(1).flatMap((joints, i) => joints.map((joint, j) => apart(joint, frames[i][j]))));

/** Counts swaps in `window.swaps`, and notes the wall's time of the last. */
export function countSwaps() {
  const { link } = animus;
  const { request } = link;
  window.swaps = 0;
  link.request = async (asked) => {
    const answer = await request(asked);
    if (asked.type === 'swap') Object.assign(window, { swaps: window.swaps + 1, swappedAt: Date.now() });
    return answer;
  };
}

export const librariesInUse = ({ page }) =>
  page.evaluate(() => animus.link.description.creatures.map(({ library }) => library));

export const memoryOf = ({ page }) => page.evaluate(() => animus.link.request({ type: 'takeMemory' }));

/** `size` stands in for that of a file too large to make. */
export async function drop({ page }, name, bytes, size = undefined) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, base64, claimed]) => {
      const file = new File([Uint8Array.fromBase64(base64)], fileName);
      if (claimed) Object.defineProperties(file, { size: { value: claimed }, arrayBuffer: { value: null } });
      const transfer = new DataTransfer();
      transfer.items.add(file);
      return transfer;
    },
    [name, Buffer.from(bytes).toString('base64'), size],
  );
  await page.dispatchEvent('#picture', 'dragenter', { dataTransfer });
  expect(await page.innerText('#drop')).toContain('Drop it on the Alebrije');
  await page.dispatchEvent('#drop div', 'drop', { dataTransfer });
  expect(await page.isVisible('#drop')).toBe(false);
}
