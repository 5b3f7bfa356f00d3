import { RADIANS_PER_DEGREE } from '../../contracts/maths.ts';
import { ContentError, type Report } from '../../contracts/problems.ts';
import type { PoseSet } from '../../contracts/skeleton.ts';
import { bodySchema, MADE, type MotionDefinition } from '../../expression/body-schema.ts';
import { loops } from '../../expression/pose-node.ts';
import { IDLE } from '../../expression/rig.ts';
import type { Model } from '../../formats/model/read-model.ts';
import { attachBones } from '../attach.ts';
import { guessBoneMap } from '../bone-matching.ts';
import { asCycle, secondsOf } from '../clips.ts';
import { describeFigure } from '../figure.ts';
import { measureFlesh } from '../flesh.ts';
import { fitLibrary, layerOver, type Library } from '../layering.ts';
import { best } from '../placing.ts';
import { gatherNodes } from '../gather-nodes.ts';
import { STANCE } from '../stance.ts';
import { candidatesFor } from './clip-matching.ts';
import { guessFrame, measureFigure, readBody, type BodyDraft, type Reading } from './guess-frame.ts';
import { guessMotions, type Needs } from './guess-motions.ts';
import { findLooseBones } from './loose-bones.ts';
import { surveyBody } from './survey.ts';

export interface Adoption {
  /** The model's file, as `creature.json` is to name it. */
  path: string;
  model: Model;
  library: Library | null;
  needs: Needs;
}

/** Works out all of `body` from a bare rig. A model that cannot be a creature is thrown as a `ContentError`. */
export function guessBody({ path, model, library, needs }: Adoption): BodyDraft {
  const flesh = measureFlesh(model);
  if (!flesh.some(({ area }) => area > 0)) {
    const fix =
      'Export the mesh with its armature: under Include, untick Selected Objects. Or use this file as a pose library.';
    throw new ContentError([{ at: { file: model.file }, message: 'It has no mesh, so there is no body in it.', fix }]);
  }
  // Whatever is guessed wrongly here is told when the result is loaded.
  const unheard: Report = () => undefined;
  const loose = [...findLooseBones(surveyBody(model.skeleton, flesh, model.skeleton.rest))];
  const attachments = new Map(loose.map(([bone, parent]) => [bone.index, parent.index]));
  const own = attachBones(model, attachments);
  const { skeleton } = own;
  const map = library ? guessBoneMap(library.model.skeleton, model.skeleton) : {};
  const over = library && fitLibrary(library, skeleton, { map, attachments, isAdditive: () => false, report: unheard });
  const sets = layerOver(own, over?.poseSets ?? [], () => false);

  const isCycle = (set: PoseSet): boolean => set.isClip === true && set.poses.length > 2;
  const drawnStance = sets.find(({ name }) => name === STANCE);
  const stillIdle = candidatesFor(IDLE, sets).find(({ poses }) => poses.length === 1);
  let idle = candidatesFor(IDLE, sets).find(isCycle);
  const gait = ['Walk', 'Trot'].flatMap((name) => candidatesFor(name, sets)).at(0);
  const posed = (drawnStance ?? idle ?? stillIdle)?.poses[0];
  const reading = likelier(
    readBody(skeleton, flesh, skeleton.rest, gait),
    posed && readBody(skeleton, flesh, posed, gait),
  );

  const { legs, wings } = reading.anatomy;
  const flight = candidatesFor('Flight', sets).find(isCycle);
  const hovers = legs.length > 0 ? flight !== undefined && !gait && !idle : flight !== undefined || wings.length > 0;
  const longestLoop = best(
    sets.filter((set) => isCycle(set) && loops(asCycle(set, skeleton), skeleton)),
    secondsOf,
  );
  if (hovers) idle = flight ?? idle ?? longestLoop ?? best(sets.filter(isCycle), secondsOf);

  const standing = drawnStance ?? idle ?? stillIdle;
  const stance: MotionDefinition = !standing ? MADE : standing.isClip ? { clip: standing.name, at: 0 } : standing.name;
  const survey = surveyBody(
    skeleton,
    flesh,
    standing?.poses[0] ?? skeleton.rest,
    reading.facingDegrees * RADIANS_PER_DEGREE,
  );
  const beat = hovers && idle ? idle.poses.filter((_, frame, all) => frame % Math.ceil(all.length / 24) === 0) : [];
  const dips = beat.map((pose) => surveyBody(skeleton, flesh, pose).box.low[1]);
  const framed: BodyDraft = {
    model: path,
    library: library?.name,
    boneMaps: library && Object.keys(map).length > 0 ? { [library.name]: map } : undefined,
    attach:
      loose.length > 0 ? Object.fromEntries(loose.map(([bone, parent]) => [bone.label, parent.label])) : undefined,
    ...guessFrame(reading, survey, skeleton, hovers ? Math.min(survey.box.low[1], ...dips) : null),
    motions: { [STANCE]: stance, [IDLE]: idle?.name ?? MADE },
  };

  const stood = gatherNodes(bodySchema.parse(framed), model, library, unheard);
  const figureOf = (draft: BodyDraft): ReturnType<typeof describeFigure> =>
    describeFigure(bodySchema.parse(draft), stood.skeleton, flesh, unheard);
  const measured = { ...framed, ...measureFigure(figureOf(framed)) };
  const drawn = stood.nodes.filter((node) => node.name !== IDLE && sets.some(({ name }) => name === node.name));
  return { ...measured, ...guessMotions(bodySchema.parse(measured), figureOf(measured), drawn, needs) };
}

/** A rest pose holds wings and arms clear of the ground, but it may be lying down or caught in mid-stride. */
function likelier(atRest: Reading, standing: Reading | undefined): Reading {
  const pairs = ({ anatomy: { legs } }: Reading): number => (legs.length % 2 === 0 ? legs.length / 2 : 0);
  return standing && pairs(atRest) < 2 && pairs(standing) > pairs(atRest) ? standing : atRest;
}
