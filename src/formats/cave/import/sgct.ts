// The Simple Graphics Cluster Toolkit: metres, in the room's own axes. Its XML has the keys of its JSON, in the singular.
import type { StereoMode } from '../../../cave/cave-schema.ts';
import type { Files } from '../../../contracts/files.ts';
import { minus, plus, type Corners } from '../points.ts';
import { readBeside } from './beside.ts';
import type { Draft, DraftViewport, DraftWindow } from './draft.ts';
import { MAX_MASK_BYTES, readMask } from './mask.ts';
import { quoted, type Part } from './part.ts';
import { MAX_BOURKE_BYTES, readBourke } from './read-meshes.ts';
import { readTrackers } from './sgct-trackers.ts';
import { FRUSTUM_DISTANCE, frustumWall, rotationOf } from './turns.ts';

const EYE_SEPARATION = 0.06;
/** SGCT multiplies a mask into colours that are already encoded. */
const MASK_GAMMA = 2.2;

const STEREO = new Map<string, StereoMode>([
  ['none', 'mono'],
  ['no_stereo', 'mono'],
  ['side_by_side', 'side-by-side'],
  ['top_bottom', 'top-bottom'],
  ['checkerboard', 'checkerboard'],
  // Despite its name, it changes eye from one row to the next.
  ['vertical_interlaced', 'rows'],
  ['anaglyph_red_cyan', 'anaglyph'],
]);

type Stereo = Pick<DraftViewport, 'stereo' | 'swapEyes'>;

export async function readSgct(draft: Draft, files: Files): Promise<void> {
  const { root } = draft;
  const [user, ...others] = root.all('users', 'user');
  const separation = user?.get('eyeSeparation')?.number() ?? EYE_SEPARATION;
  draft.eye = { rest: user?.get('pos')?.vector() ?? [0, 0, 0], separation, source: user };
  for (const other of others) draft.note(other, 'A further user was left out.', 'All walls follow the first.');
  const turn = user?.get('matrix', 'orientation');
  if (turn) draft.note(turn, `The user's "${turn.key}" was left out.`, 'Check eye.rest.');
  const scene = root.get('scene');
  if (scene) draft.note(scene, '"scene" moves the content, and was left out.', 'Stand the room with "places".');

  for (const [n, node] of root.all('nodes', 'node').entries()) {
    for (const [w, window] of node.all('windows', 'window').entries()) {
      const name = window.textAt('name') ?? `node${n + 1}-window${w + 1}`;
      const viewports = await readViewports(draft, files, window, name);
      draft.addWindow({ name, machine: node.textAt('address', 'ip'), ...placeOf(window), viewports }, window);
    }
  }
  await draft.attempt(() => readTrackers(draft, user));
}

function placeOf(window: Part): Pick<DraftWindow, 'screen' | 'bounds'> {
  const [monitor, size] = [window.get('monitor')?.number() ?? -1, window.get('size')?.numbers('x', 'y')];
  if (window.isSet('fullscreen') || !size) return monitor >= 0 ? { screen: Math.round(monitor) + 1 } : {};
  const [left, top] = window.get('pos')?.numbers('x', 'y') ?? [0, 0];
  return { bounds: [left, top, ...size].map(Math.round) as DraftWindow['bounds'] };
}

async function readViewports(draft: Draft, files: Files, window: Part, windowName: string): Promise<DraftViewport[]> {
  const sources = window.all('viewports', 'viewport');
  if (window.textAt('mpcdi')) {
    const message = `Window ${quoted(windowName)} keeps its walls in an MPCDI file.`;
    draft.losses.push(window.need('mpcdi').problem(message, 'Import that file itself.'));
  } else if (sources.length === 0)
    draft.note(window, `Window ${quoted(windowName)} has no viewport, and was left out.`, 'It showed no wall.');
  const flip = window.all('mirrorY').find(() => window.isSet('mirrorY'));
  if (flip) draft.note(flip, 'A vertical mirror was left out.', "Turn the picture over with the alignment's corners.");
  const mirrored = window.isSet('mirror') || window.isSet('mirrorX');
  const stereo = stereoOf(draft, window.get('stereo'));
  const [pixelsWide, pixelsHigh] = window.get('size')?.numbers('x', 'y') ?? [];

  const viewports: DraftViewport[] = [];
  for (const [i, source] of sources.entries()) {
    const name = source.textAt('name') ?? (sources.length > 1 ? `${windowName}-viewport${i + 1}` : windowName);
    await draft.attempt(async () => {
      const [left, bottom] = source.get('pos')?.numbers('x', 'y') ?? [0, 0];
      const [width, height] = source.get('size')?.numbers('x', 'y') ?? [1, 1];
      const eye = source.textAt('eye')?.toLowerCase();
      const viewport: DraftViewport = {
        wall: draft.addWall(name, ...wallOf(source, name)),
        rect: [left, 1 - bottom - height, width, height],
        // A window in stereo draws both eyes, whatever its viewports say.
        ...(stereo.stereo === 'mono' && (eye === 'left' || eye === 'right') ? { stereo: eye } : stereo),
        mirrored,
      };
      viewports.push(viewport);
      const aspect = (pixelsWide * width) / (pixelsHigh * height);
      await readCorrections(draft, files, source, viewport, aspect > 0 && aspect < Infinity ? aspect : undefined);
    });
  }
  return viewports;
}

function stereoOf(draft: Draft, source: Part | undefined): Stereo {
  if (!source) return { stereo: 'mono' };
  const typed = (source.get('type') ?? source).text().toLowerCase();
  const [stereo, swapEyes] = [STEREO.get(typed.replace(/_inverted$/, '')), typed.endsWith('_inverted')];
  if (stereo) return { stereo, swapEyes };
  const became = (mode: StereoMode, why: string, fix: string): Stereo => {
    draft.note(source, `Stereo ${quoted(typed)} became "${mode}": ${why}.`, fix);
    return { stereo: mode };
  };
  if (typed === 'active' || typed === 'quadbuffer')
    return became('side-by-side', 'browsers have no quad buffer', 'Set the projector to take side-by-side frames.');
  if (typed.startsWith('anaglyph')) return became('anaglyph', 'the only colours are red and cyan', 'Use such glasses.');
  return became('mono', 'there is no such mode here', 'Choose one with "stereo".');
}

function wallOf(viewport: Part, name: string): [Corners, source: Part, isFrustum: boolean] {
  const projection = viewport.children.find(({ key }) => /projection|^viewplane$/i.test(key));
  if (!projection) return viewport.refuse(`Viewport ${quoted(name)} has no projection.`, 'Give it one.');
  const type = projection.textAt('type') ?? projection.key;
  if (/^(Planar|TextureMapped)Projection$/i.test(type)) return [planarWall(projection), projection, true];
  if (!/^(ProjectionPlane|Viewplane)$/i.test(type)) {
    const fix = 'Only ProjectionPlane, PlanarProjection and TextureMappedProjection can be imported.';
    return projection.refuse(`Viewport ${quoted(name)} is a ${quoted(type)}, which has no flat wall.`, fix);
  }
  const inOrder = projection.all('pos');
  const [lowerLeft, upperLeft, upperRight] = ['lowerLeft', 'upperLeft', 'upperRight'].map((key, i) =>
    (inOrder.at(i) ?? projection.need(key)).vector(),
  );
  return [{ lowerLeft, lowerRight: plus(lowerLeft, minus(upperRight, upperLeft)), upperLeft }, projection, false];
}

function planarWall(projection: Part): Corners {
  const fov = projection.need('fov');
  // Each side's angle is positive outwards.
  const side = (key: string, whole: string): number => fov.get(key)?.number() ?? fov.need(whole, key).number() / 2;
  const frustum = {
    sides: [-side('left', 'hFov'), side('right', 'hFov'), -side('down', 'vFov'), side('up', 'vFov')],
    distance: (projection.get('distance') ?? fov.get('distance'))?.number() ?? FRUSTUM_DISTANCE,
    rotation: rotationOf(projection.get('orientation')),
    offset: projection.get('offset')?.vector(),
  };
  return frustumWall(frustum, fov);
}

async function readCorrections(
  draft: Draft,
  files: Files,
  source: Part,
  viewport: DraftViewport,
  aspect?: number,
): Promise<void> {
  const named = (...keys: string[]): Part | undefined => source.all(...keys).find((part) => part.text() !== '');
  const [mesh, mask] = [named('mesh'), named('blendMask', 'mask')];
  if (mesh && !/\.data$/i.test(mesh.text())) {
    const message = `The mesh ${quoted(mesh.text())} was left out: only Paul Bourke's .data meshes are read.`;
    draft.note(mesh, message, "Align that projector on the operator's page.");
  } else if (mesh) {
    const found = await readBeside(draft, files, mesh, MAX_BOURKE_BYTES);
    if (found) viewport.mesh = readBourke(found.bytes, found.file, aspect);
  }
  const found = mask && (await readBeside(draft, files, mask, MAX_MASK_BYTES));
  if (found) viewport.mask = readMask(found.bytes, found.file, MASK_GAMMA);
  const [black, overlay] = [named('blackLevelMask'), named('overlay')];
  if (black) draft.note(black, 'A black level mask was left out.', "Set the black level on the operator's page.");
  if (overlay) draft.note(overlay, 'An overlay was left out.', 'Walls show only the scene.');
}
