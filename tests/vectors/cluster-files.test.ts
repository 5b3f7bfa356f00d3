// The lists of projection.json that are about importing. `sgctSamples` and `ndisplaySamples` give the corners in other
// people's files, which are not in this repository: tests/samples/cluster-files.test.ts checks those.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { furthestCorner, imported } from '../support/clusters.ts';

const named = process.env.VECTORS ? resolve(process.env.INIT_CWD ?? '.', process.env.VECTORS) : 'tests/vectors';
const projectionsIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => [join(folder, name), JSON.parse(readFileSync(join(folder, name), 'utf8'))])
    .filter(([, file]) => file.sgctFragments);
// A folder of the models' vectors alone has no projections.
const files = [projectionsIn(named), projectionsIn('tests/vectors')].find((found) => found.length > 0);

describe.each(files)('%s', (_, { sgctFragments, ndisplayFragments, tolerance }) => {
  it.each(sgctFragments)('SGCT fragment %#', async ({ projection, wall }) => {
    const { printed } = await imported({ 'a.json': { nodes: [{ windows: [{ viewports: [{ projection }] }] }] } });
    expect(furthestCorner(printed.walls[0], wall)).toBeLessThan(tolerance.cornersMetres);
  });

  it.each(ndisplayFragments)('nDisplay fragment %#', async ({ scene, walls }) => {
    const { printed } = await imported({ 'a.ndisplay': { nDisplay: { scene } } });
    expect(printed.walls.map(({ name }) => name)).toEqual(Object.keys(walls));
    for (const wall of printed.walls)
      expect(furthestCorner(wall, walls[wall.name])).toBeLessThan(tolerance.cornersMetres);
  });
});
