// VESA's Multiple Projector Common Data Interchange, version 2. Each region is one projector.
import type { Files } from '../../../contracts/files.ts';
import { readBeside } from './beside.ts';
import type { Draft, DraftViewport } from './draft.ts';
import { MAX_MASK_BYTES, readMask } from './mask.ts';
import { quoted, type Part } from './part.ts';
import { MAX_PFM_BYTES, readPfm, warpOf } from './read-meshes.ts';
import { FRUSTUM_DISTANCE, frustumWall, rotationOf } from './turns.ts';

const OTHER_PROFILES = new Map([
  ['2d', 'only warps flat media, and has no geometry'],
  ['a3', 'holds the points of a surface of any shape, and not flat walls'],
  ['sl', 'aims projectors at an object (shader lamps), and has no flat walls'],
]);
const USUAL_GAMMA = 2.2;
const ALIGN = "Align that projector on the operator's page.";

export async function readMpcdi(draft: Draft, files: Files): Promise<void> {
  const { root } = draft;
  const profile = root.need('profile');
  const kind = profile.text().toLowerCase();
  if (kind !== '3d')
    profile.refuse(
      `The profile ${quoted(kind)} ${OTHER_PROFILES.get(kind) ?? 'is not known'}.`,
      'Export the "3d" profile.',
    );
  draft.eye = { rest: [0, 0, 0] };
  draft.note(
    profile,
    `MPCDI gives angles and no distances, so each wall stands ${FRUSTUM_DISTANCE} m from the eye.`,
    'That is right for one fixed eye in mono. For head tracking or stereo, measure the true corners.',
  );

  const filesets = new Set(root.all('files').flatMap((list) => list.all('fileset')));
  const regions = root.all('display').flatMap((display) => display.all('buffer').flatMap((each) => each.all('region')));
  for (const region of regions) {
    await draft.attempt(async () => {
      const [id, frustum] = [region.need('id').text(), region.need('frustum')];
      const sides = frustum.numbers('leftAngle', 'rightAngle', 'downAngle', 'upAngle');
      const corners = frustumWall({ sides, distance: FRUSTUM_DISTANCE, rotation: rotationOf(frustum) }, frustum);
      const viewport: DraftViewport = { wall: draft.addWall(id, corners, region, true) };
      draft.addWindow({ name: viewport.wall, viewports: [viewport] }, region);
      const frame = region.get('coordinateFrame');
      if (frame) {
        const fix = 'If the projectors are aimed at an object, these walls are not that room.';
        draft.note(frame, 'A coordinateFrame was ignored: in the "3d" profile, every frustum starts at one eye.', fix);
      }
      const fileset = [...filesets].find((each) => each.textAt('region') === id);
      if (fileset && filesets.delete(fileset)) await readFileset(draft, files, fileset, viewport);
    });
  }
  for (const unused of filesets)
    draft.note(
      unused,
      `The files for region ${quoted(unused.textAt('region') ?? '')} were left out.`,
      'No imported region has that id.',
    );
}

async function readFileset(draft: Draft, files: Files, fileset: Part, viewport: DraftViewport): Promise<void> {
  const pathOf = (key: string): Part | undefined =>
    fileset
      .get(key)
      ?.all('path')
      .find((path) => path.text() !== '');
  const [warp, alpha] = [pathOf('geometryWarpFile'), pathOf('alphaMap')];
  const pfm = warp && (await readBeside(draft, files, warp, MAX_PFM_BYTES));
  if (pfm) {
    const read = warpOf(readPfm(pfm.bytes, pfm.file));
    viewport.mesh = read.mesh;
    if (!read.mesh) draft.note(warp, `The warp ${quoted(warp.text())} was left out: ${read.fault}.`, ALIGN);
    else if (read.isYUp)
      draft.note(
        warp,
        'A warp that would turn its picture upside down was read with y upwards.',
        'Check it on a test card.',
      );
  }
  const png = alpha && (await readBeside(draft, files, alpha, MAX_MASK_BYTES));
  if (png) {
    const typed = fileset.need('alphaMap').get('gammaEmbedded');
    const gamma = typed?.number() ?? USUAL_GAMMA;
    if (gamma <= 0) typed?.refuse(`A gamma cannot be ${gamma}.`, 'Write 1 for a linear map, or such as 2.2.');
    viewport.mask = readMask(png.bytes, png.file, gamma);
  }
  const [beta, distortion] = [pathOf('betaMap'), pathOf('distortionMap')];
  if (beta) draft.note(beta, 'A beta map was left out.', "Set the black level on the operator's page.");
  if (distortion) draft.note(distortion, 'A distortion map was left out.', ALIGN);
}
