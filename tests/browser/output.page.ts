import { Camera, Color, Mesh, MeshBasicMaterial, NeutralToneMapping, PlaneGeometry, Scene } from 'three';
import { ShaderMaterial, WebGLRenderer } from 'three';
import { WindowOutput } from '../../src/stage/output/window-output.ts';

const renderer = new WebGLRenderer();
renderer.toneMapping = NeutralToneMapping;
document.body.append(renderer.domElement);
const output = new WindowOutput(renderer);
const camera = new Camera();

const painted = (colour, uniforms = {}) =>
  new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      uniforms,
      vertexShader: 'varying vec2 at; void main() { at = uv; gl_Position = vec4(position, 1.0); }',
      fragmentShader: `varying vec2 at; uniform vec3 flat_; void main() { gl_FragColor = vec4(${colour}, 1.0); }`,
    }),
  );
const eyeColour = { value: [0, 0, 0] };

/** A colour that is tone-mapped, one that is not, and a see-through one across both. */
function mixture() {
  const patches = [
    [-0.5, { color: new Color(1.6, 0.5, 0.02) }],
    [0.5, { color: new Color(0.9, 0.004, 0.3), toneMapped: false }],
    [0, { color: '#204080', transparent: true, opacity: 0.5 }],
  ];
  return new Scene().add(
    ...patches.map(([x, look]) => new Mesh(new PlaneGeometry(1, 2).translate(x, 0, 0), new MeshBasicMaterial(look))),
  );
}

/** In `places`, red and green are the place in the picture. */
const SCENES = { places: painted('at, 1.0'), eyes: painted('flat_', { flat_: eyeColour }), mixture: mixture() };

function pixels() {
  const gl = renderer.getContext();
  const bytes = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
  gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return bytes.toBase64();
}

export function draw({ size, layout, calibration = {}, scene = 'places', colours = {}, ...settings }) {
  renderer.setSize(...size);
  output.configure({ layout, calibration }, 'main');
  const asked = [];
  output.draw({ blackout: false, card: null, handle: null, ...settings }, ({ eye }) => {
    asked.push(eye);
    eyeColour.value = (colours[eye] ?? [0, 0, 0]).map((level) => level / 255);
    renderer.render(SCENES[scene], camera);
  });
  return { pixels: pixels(), asked };
}

/** As a flat page would. */
export function drawStraight(scene) {
  renderer.render(SCENES[scene], camera);
  return pixels();
}
