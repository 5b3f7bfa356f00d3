import { expect, it } from 'vitest';
import { lookSchema } from '../../src/contracts/look.ts';

it('keeps the other defaults of a group when one of its keys is given', () => {
  const neutral = lookSchema.parse({});
  expect(neutral.sun.intensity).toBeGreaterThan(0);
  expect(lookSchema.parse({ sun: { colour: '#FF8800' } })).toEqual({
    ...neutral,
    sun: { ...neutral.sun, colour: '#FF8800' },
  });
});

it.each([
  [{ sky: { zenith: 'blue' } }, 'sky.zenith'],
  [{ sun: { color: '#ffffff' } }, 'sun'],
  [{ fog: { depthMetres: 0 } }, 'fog.depthMetres'],
  [{ fill: { elevationDegrees: 120 } }, 'fill.elevationDegrees'],
])('refuses %j and names the place', (look, place) => {
  expect(lookSchema.safeParse(look).error?.issues.map(({ path }) => path.join('.'))).toEqual([place]);
});
