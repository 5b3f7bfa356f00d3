import { TEST_CARDS } from '../../link/room-messages.ts';

export const cardVertexShader = /* glsl */ `
  varying vec2 onWall;
  void main() {
    onWall = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

// Colours are written encoded, as a scene's are. Whatever crosses a seam depends on the place in the room alone, so
// that neighbours draw the same thing there.
export const cardFragmentShader = /* glsl */ `
  ${TEST_CARDS.map((card, i) => `const int ${card.toUpperCase()} = ${i};`).join('\n')}
  const vec3 NIGHT = vec3(0.114, 0.078, 0.149), PAPER = vec3(1.0, 0.957, 0.894), MARIGOLD = vec3(1.0, 0.776, 0.361);
  uniform int card;
  uniform vec3 corner, across, up;
  // Runs from 0 to 1 up the room, or along it on a floor or a ceiling.
  uniform vec4 gradient;
  uniform vec4 blendWidths;
  uniform sampler2D words;
  varying vec2 onWall;

  float stroke(float pixelsAway, float width) {
    return clamp(0.5 * width + 0.5 - pixelsAway, 0.0, 1.0);
  }

  // Where x, y or z is a multiple of the spacing. An axis that stands square to the wall draws none.
  float lines(vec3 place, float spacing, float width) {
    vec3 perPixel = max(fwidth(place), 1e-9);
    vec3 away = abs(fract(place / spacing + 0.5) - 0.5) * spacing / perPixel;
    vec3 facing = abs(normalize(cross(across, up)));
    vec3 shown = step(facing, vec3(0.99)) * step(4.0 * width * perPixel, vec3(spacing));
    vec3 strokes = shown * vec3(stroke(away.x, width), stroke(away.y, width), stroke(away.z, width));
    return max(strokes.x, max(strokes.y, strokes.z));
  }

  // The picture's own edge, and dashes where each blend begins.
  vec3 framed(vec3 colour) {
    vec4 perPixel = fwidth(onWall).xyxy;
    vec4 fromEdges = vec4(onWall, 1.0 - onWall);
    vec4 dashes = step(0.5, fract(onWall.yxyx / perPixel.yxyx / 16.0)) * step(1e-6, blendWidths);
    vec4 blends = dashes * clamp(1.5 - abs(fromEdges - blendWidths) / perPixel, 0.0, 1.0);
    colour = mix(colour, vec3(0.2, 0.85, 0.8), max(max(blends.x, blends.y), max(blends.z, blends.w)));
    vec4 away = fromEdges / perPixel;
    return mix(colour, MARIGOLD, stroke(min(min(away.x, away.y), min(away.z, away.w)), 4.0));
  }

  // The words are twice as wide as high, and keep their shape on any wall.
  float lettering() {
    vec2 size = vec2(length(across), length(up));
    vec2 at = (onWall - 0.5) * size / (min(0.5 * size.x, size.y) * vec2(2.0, 1.0)) + 0.5;
    return texture2D(words, at).r;
  }

  void main() {
    vec3 place = corner + onWall.x * across + onWall.y * up;
    float along = clamp(dot(gradient, vec4(place, 1.0)), 0.0, 0.9999);
    vec3 colour = vec3(0.0);
    if (card == WHITE) colour = vec3(1.0);
    if (card == GREY) colour = vec3(128.0 / 255.0);
    if (card == RAMP) colour = vec3(floor(16.0 * along) / 15.0);
    if (card == BARS) colour = 0.75 * mod(floor(8.0 * along / vec3(2.0, 4.0, 1.0)), 2.0);
    if (card == GRID) colour = framed(vec3(max(lines(place, 1.0, 3.0), 0.7 * lines(place, 0.25, 1.5))));
    if (card == NAMES) colour = framed(mix(NIGHT, PAPER, lettering()));
    if (card == EYES) colour = vec3(lettering());
    gl_FragColor = vec4(colour, 1.0);
  }
`;
