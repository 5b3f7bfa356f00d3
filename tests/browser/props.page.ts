import { Vector3 } from 'three';
import { lookSchema } from '../../src/contracts/look.ts';
import { isProp, thingSchema } from '../../src/contracts/things.ts';
import { createStage } from '../../src/stage/stage.ts';

let stage;
let things;

/** A stage with a scene file's scenery and things, and no creatures. Its visitor is "me". */
export async function open(scene, width = 160, height = 120) {
  things = scene.things.map((thing) => thingSchema.parse(thing));
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `width: ${width}px; height: ${height}px`;
  const look = lookSchema.parse(scene.look);
  const description = { ...scene, scenery: `scenes/${scene.scenery}`, look, things, species: [], creatures: [] };
  stage = await createStage({ canvas, folder: new URL('/', location.href).href, description, visitor: 'me' });
  stage.fit();
}

function snapshotOf(step, changes) {
  const resting = { rotation: [0, 0, 0, 1], size: 1, holder: null, workedAt: null };
  const props = things.filter(isProp).map(({ id, position, hot = false }) => ({ id, position, hot, ...resting }));
  return {
    step,
    creatures: [],
    visitors: [],
    contacts: [],
    sounds: [],
    props: props.map((it) => ({ ...it, ...changes[it.id] })),
  };
}

/** `from` and `to` say, by id, how props differ from rest in the snapshots on either side of `step`. */
export function draw({ eye, at, step = 0, from = {}, to = from, right = null, highlight = null }) {
  const { camera, renderer, props } = stage;
  const whole = Math.floor(step);
  const moment = { from: snapshotOf(whole, from), to: snapshotOf(whole + 1, to), u: step - whole, step, reached: [] };
  camera.position.set(...eye);
  camera.lookAt(...at);
  props.highlight(highlight);
  const hand = right && { kind: 'pointer', position: new Vector3(...right) };
  stage.draw(moment, { head: camera.position, left: null, right: hand, jumped: false, aim: null });

  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const drawnAt = Object.fromEntries(things.map(({ id }) => [id, props.positionOf(id)?.toArray()]));
  return { pixels: pixels.toBase64(), drawnAt, calls: renderer.info.render.calls };
}
