// Decides what a contact sheet shows of a species.
import { Box3, Vector3 } from 'three';
import { RADIANS_PER_DEGREE } from '../../src/contracts/maths.ts';
import type { Motion } from '../../src/contracts/motion.ts';
import { lineage } from '../../src/expression/bones.ts';
import { restMotion } from '../../src/expression/motion.ts';
import { createPosedBody, poseBody } from '../../src/expression/pose-body.ts';
import type { PoseNode } from '../../src/expression/pose-node.ts';
import type { Rig } from '../../src/expression/rig.ts';
import { INFLUENCES } from '../../src/formats/model/parts.ts';
import type { Model } from '../../src/formats/model/read-model.ts';
import { skinVertices } from '../../src/stage/creatures/skin-vertices.ts';

export const COLUMNS = 8;
/** A node of more poses than this is a clip, and gets a strip. */
const MOST_STILLS = 5;
const THREE_QUARTERS = 48;

export interface Shot {
  label: string;
  note: string;
  motion: Motion;
  /** Into the species' palettes, counting "as painted" as 0. */
  palette: number;
}

/** Shots from one camera, so that they can be compared. */
export interface Section {
  title: string;
  shots: Shot[];
  /** What the camera must hold in every shot. */
  points: Vector3[];
  elevationDegrees: number;
}

export function planSections(model: Model, rig: Rig, palettes: string[]): Section[] {
  const body = createPosedBody(rig);
  const pointsOf = (motion: Motion): Vector3[] => {
    poseBody(body, rig, motion);
    return skinVertices(model, body).flatMap((part) =>
      Array.from({ length: part.length / 3 }, (_, vertex) => new Vector3().fromArray(part, 3 * vertex)),
    );
  };
  const inHead = rig.skeleton.names.map((_, bone) => lineage(rig.skeleton, bone).includes(rig.head));
  const onHead = model.parts.flatMap(({ joints, weights }) =>
    Array.from({ length: joints.length / INFLUENCES }, (_, vertex) =>
      Array.from({ length: INFLUENCES }, (_, k) => INFLUENCES * vertex + k).some(
        (slot) => weights[slot] > 0.5 && inHead[model.jointPalette.bones[joints[slot]]],
      ),
    ),
  );
  const atRest = pointsOf(restMotion(rig));
  const head = new Box3().setFromPoints(atRest.filter((_, vertex) => onHead[vertex]));
  const movesOnlyHead = (motion: Motion): boolean =>
    pointsOf(motion).every((point, i) => point.distanceTo(atRest[i]) < 1e-3 || head.containsPoint(atRest[i]));
  const isFacial = (node: PoseNode): boolean =>
    node.bones.every((bone) => inHead[bone] && bone !== rig.head) &&
    (node.morphs.length === 0 || shotsOf(rig, node, 0).every(({ motion }) => movesOnlyHead(motion)));
  const section = (title: string, shots: Shot[], elevationDegrees: number, close = false): Section => {
    const framed = (_: Vector3, vertex: number): boolean => vertex % 7 === 0 && (!close || onHead[vertex]);
    return { title, shots, elevationDegrees, points: shots.flatMap((shot) => pointsOf(shot.motion).filter(framed)) };
  };

  const strips = rig.nodes.filter((node) => node.period > 0 || node.weights.length > MOST_STILLS);
  const stills = rig.nodes.filter((node) => !strips.includes(node));
  const facial = stills.filter(isFacial);
  const bodily = stills.filter((node) => !facial.includes(node));
  const show = (nodes: PoseNode[], degrees = THREE_QUARTERS): Shot[] =>
    nodes.flatMap((node) => shotsOf(rig, node, degrees));
  const gaits = new Set(rig.gaits.map((gait) => rig.nodes[gait.node]));
  return [
    section('At rest', restShots(rig, palettes), 10),
    section('Poses', show(bodily.filter((node) => !node.additive)), 14),
    section('Additive poses, laid on rest', show(bodily.filter((node) => node.additive)), 18),
    section('Face', [restShot(rig, 'Rest', 24), ...show(facial, 24)], 4, true),
    ...strips.map((node) => section(node.name, stripOf(rig, node, gaits.has(node) ? 90 : THREE_QUARTERS), 8)),
  ].filter(({ points }) => points.length > 0);
}

function restShot(rig: Rig, label: string, headingDegrees: number, palette = 0): Shot {
  return { label, note: '', palette, motion: { ...restMotion(rig), heading: headingDegrees * RADIANS_PER_DEGREE } };
}

function restShots(rig: Rig, palettes: string[]): Shot[] {
  const sides = { Front: 0, Side: 90, Back: 160 };
  return [
    ...Object.entries(sides).map(([label, degrees]) => restShot(rig, label, degrees)),
    ...palettes.map((name, i) => ({ ...restShot(rig, name, -THREE_QUARTERS, i + 1), note: 'palette' })),
  ];
}

function poseShot(rig: Rig, node: PoseNode, weight: number, headingDegrees: number): Shot {
  const shot = restShot(rig, node.name, headingDegrees);
  const index = rig.nodes.indexOf(node);
  for (const additive of shot.motion.additives) if (additive.node === index) additive.weight = weight;
  if (!node.additive)
    for (const chain of node.chains) shot.motion.chains[chain].push({ serial: 0, node: index, weight, share: 1 });
  return { ...shot, note: node.weights.length > 1 ? `@${Number(weight.toFixed(3))}` : '' };
}

/** A node's end poses, less one that is only rest again. */
function shotsOf(rig: Rig, node: PoseNode, headingDegrees: number): Shot[] {
  const ends = [...new Set([0, node.weights.length - 1])];
  const moved = ends.filter((pose) => node.differences[pose].some((value) => Math.abs(value) > 1e-3));
  return (moved.length > 0 ? moved : [0]).map((pose) => poseShot(rig, node, node.weights[pose], headingDegrees));
}

function stripOf(rig: Rig, node: PoseNode, headingDegrees: number): Shot[] {
  const { weights, period } = node;
  const step = period > 0 ? period / COLUMNS : (weights[weights.length - 1] - weights[0]) / (COLUMNS - 1);
  return Array.from({ length: COLUMNS }, (_, i) => poseShot(rig, node, weights[0] + i * step, headingDegrees));
}
