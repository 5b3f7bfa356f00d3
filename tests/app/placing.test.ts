import { expect, it } from 'vitest';
import { placeWindows } from '../../src/app/wall/placing.ts';

const screenAt = (left, top = 0) => ({ left, top, width: 1920, height: 1080 });
const SCREENS = [screenAt(0), screenAt(1920), screenAt(-1920), screenAt(0, -1080)];

it('counts screens from the left and then from the top, in whatever order the browser lists them', () => {
  const places = placeWindows([{ screen: 4 }, { screen: 1 }, { screen: 2 }], SCREENS);
  expect(places).toEqual([screenAt(1920), screenAt(-1920), screenAt(0, -1080)]);
});

it('gives a window with no place the next free screen, and none to one whose screen is missing', () => {
  const windows = [{}, { screen: 1 }, { bounds: [5, 6, 70, 80] }, {}, { screen: 3 }];
  const bounded = { left: 5, top: 6, width: 70, height: 80 };
  expect(placeWindows(windows, SCREENS.slice(0, 2))).toEqual([screenAt(1920), screenAt(0), bounded, null, null]);
});
