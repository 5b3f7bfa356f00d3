// Unreal Engine's nDisplay, from 4.27: centimetres, left-handed, with x forward, y right and z up.
import type { Vec3 } from '../../../contracts/maths.ts';
import { suggest } from '../../../contracts/problems.ts';
import { plus } from '../points.ts';
import type { Draft, DraftViewport, DraftWindow } from './draft.ts';
import { quoted, type Part } from './part.ts';
import { rotationOf, turned } from './turns.ts';

const METRES_PER_UNIT = 0.01;

/** What a viewport or a computer may switch on, and an import cannot carry over. */
const EXTRAS = ['overscan', 'outputRemap'];

type Components = ReadonlyMap<string, Part>;

export async function readNdisplay(draft: Draft): Promise<void> {
  const config = draft.root.need('nDisplay');
  const partsOf = (kind: string): Part[] => config.need('scene').get(kind)?.children ?? [];
  const [screens, cameras] = [partsOf('screens'), partsOf('cameras')];
  const components = new Map([...partsOf('xforms'), ...cameras, ...screens].map((part) => [part.key, part]));
  const walls = new Map(screens.map((screen) => [screen.key, addScreen(draft, screen, components)]));

  const uses = new Map(cameras.map((camera) => [camera, 0]));
  const cameraOf = (viewport: Part): Part | undefined => {
    const name = viewport.textAt('camera');
    const camera = name === undefined ? cameras.at(0) : cameras.find(({ key }) => key === name);
    if (camera) uses.set(camera, (uses.get(camera) ?? 0) + 1);
    else if (name)
      draft.note(viewport.need('camera'), `There is no camera ${quoted(name)}.`, 'Check "stereo" and "eye".');
    return camera;
  };
  for (const node of config.get('cluster')?.get('nodes')?.children ?? []) {
    const bounds = pixelsOf(node.need('window'));
    const viewports: DraftViewport[] = [];
    for (const source of node.get('viewports')?.children ?? []) {
      await draft.attempt(() => {
        const [wall, rect] = [wallOf(source, walls), rectOf(source.need('region'), bounds)];
        viewports.push({ wall, rect, ...stereoOf(cameraOf(source)) });
      });
      noteExtras(draft, source);
    }
    noteExtras(draft, node);
    if (!node.get('viewports')?.children.length)
      draft.note(node, `Node ${quoted(node.key)} has no viewport, and was left out.`, 'It showed no wall.');
    const fillsScreen = node.isSet('fullScreen') && bounds[0] === 0 && bounds[1] === 0;
    const window = {
      name: node.key,
      machine: node.textAt('host'),
      bounds: fillsScreen ? undefined : bounds,
      viewports,
    };
    const name = draft.addWindow(window, node);
    if (node.isSet('sound')) draft.soundWindow ??= name;
  }

  const [camera] = cameras.toSorted((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
  if (camera) readEye(draft, camera, screens, components);
  if (draft.windows.every(({ viewports }) => viewports.every(({ stereo }) => stereo === 'mono')))
    draft.note(
      config,
      'nDisplay takes its stereo mode from its command line, so all is mono.',
      'For stereo, set "stereo".',
    );
  draft.note(
    config,
    'nDisplay keeps its trackers in the Unreal project, so none was imported.',
    'Add any to "trackers".',
  );
}

/** A component, and then each that it hangs from. */
function lineOf(component: Part, components: Components): Part[] {
  const line = new Set([component]);
  for (let child = component; child.textAt('parentId');) {
    const source = child.need('parentId');
    const parent = components.get(source.text());
    if (!parent)
      return source.refuse(
        `There is no parent ${quoted(source.text())}.`,
        suggest(source.text(), [...components.keys()]),
      );
    if (line.has(parent))
      source.refuse(`${quoted(parent.key)} hangs from itself: its parents form a cycle.`, 'End the line with "".');
    line.add(parent);
    child = parent;
  }
  return [...line];
}

function inRoom(line: readonly Part[], local: Vec3): Vec3 {
  return line.reduce((point, part) => {
    const [x, y, z] = part
      .get('location')
      ?.vector()
      .map((value) => value * METRES_PER_UNIT) ?? [0, 0, 0];
    return plus(turned(rotationOf(part.get('rotation')), point), [y, z, -x]);
  }, local);
}

function addScreen(draft: Draft, screen: Part, components: Components): string {
  const size = screen.need('size');
  const [x, y] = size.numbers('width', 'height').map((length) => (length * METRES_PER_UNIT) / 2);
  if (x <= 0 || y <= 0)
    size.refuse(`Screen ${quoted(screen.key)} has no area.`, 'Give its width and height in centimetres.');
  const line = lineOf(screen, components);
  const corners = {
    lowerLeft: inRoom(line, [-x, -y, 0]),
    lowerRight: inRoom(line, [x, -y, 0]),
    upperLeft: inRoom(line, [-x, y, 0]),
  };
  return draft.addWall(screen.key, corners, screen, false);
}

function pixelsOf(source: Part): NonNullable<DraftWindow['bounds']> {
  const [left, top, width, height] = source.numbers('x', 'y', 'w', 'h').map(Math.round);
  if (width <= 0 || height <= 0) source.refuse(`This is ${width} by ${height} pixels.`, 'Give it a size.');
  return [left, top, width, height];
}

function rectOf(region: Part, [, , wide, high]: readonly number[]): DraftViewport['rect'] {
  const [left, top, width, height] = pixelsOf(region);
  if (left < 0 || top < 0 || left + width > wide || top + height > high)
    region.refuse(`This region leaves its window, which is ${wide} by ${high} pixels.`, 'Fit it within that.');
  return [left / wide, top / high, width / wide, height / high];
}

function wallOf(viewport: Part, walls: ReadonlyMap<string, string>): string {
  const policy = viewport.need('projectionPolicy');
  const type = policy.need('type').text();
  if (type.toLowerCase() !== 'simple') {
    const message = `Viewport ${quoted(viewport.key)} has the policy ${quoted(type)}, which keeps its geometry elsewhere.`;
    policy.refuse(message, /^mpcdi$/i.test(type) ? 'Import its MPCDI file.' : 'Only "simple" can be imported.');
  }
  const screen = policy.need('parameters').need('screen');
  const name = screen.text();
  return walls.get(name) ?? screen.refuse(`There is no screen ${quoted(name)}.`, suggest(name, [...walls.keys()]));
}

function stereoOf(camera: Part | undefined): Pick<DraftViewport, 'stereo' | 'swapEyes'> {
  const eye = camera?.textAt('stereoOffset')?.toLowerCase();
  return { stereo: eye === 'left' || eye === 'right' ? eye : 'mono', swapEyes: camera?.isSet('swapEyes') };
}

function noteExtras(draft: Draft, source: Part): void {
  const extras = source.all(...EXTRAS).filter((extra) => extra.isSet('bEnabled', 'bEnable'));
  for (const extra of [...extras, ...source.all('postprocess').filter(({ children }) => children.length > 0)])
    draft.note(extra, `"${extra.key}" was left out.`, "Check that picture against the operator's test cards.");
}

function readEye(draft: Draft, camera: Part, screens: readonly Part[], components: Components): void {
  const line = lineOf(camera, components);
  const separation = camera.get('interpupillaryDistance')?.number();
  draft.eye = { rest: inRoom(line, [0, 0, 0]), separation: separation && separation * METRES_PER_UNIT, source: camera };
  // A screen that hangs from the camera's own mount, while most do not, moves with the glasses.
  const mounts = line.slice(0, 2);
  const carried = screens.filter((screen) => lineOf(screen, components).some((part) => mounts.includes(part)));
  if (carried.length >= screens.length / 2) return;
  for (const screen of carried) {
    const message = `Screen ${quoted(screen.key)} hangs from the camera's mount, but a wall cannot move with the head.`;
    draft.note(screen, message, "If it is an operator's view, remove it and its window.");
  }
}
