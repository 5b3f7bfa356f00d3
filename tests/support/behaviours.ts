import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parseJson } from '../../src/formats/json-file.ts';
import { loadRepertoire } from '../../src/formats/load-behaviours.ts';
import { sceneOf } from './worlds.ts';

export const INFORM = readFileSync('assets/creatures/nahual/inform.xml', 'utf8');
const bytesOf = (text) => (typeof text === 'string' ? new TextEncoder().encode(text) : text);

/** Reads XML texts as the files `0.xml`, `1.xml` and so on. */
export function repertoireOf(texts) {
  const all = [texts].flat();
  const files = { read: async (path) => bytesOf(all[parseInt(path)]), describe: (path) => path };
  const names = all.map((_, i) => `${i}.xml`);
  return loadRepertoire({ files, file: parseJson(bytesOf('{}'), 'scene.json'), folder: '' }, names, {});
}

export const catalogue = (...behaviours) => `<catalogue>\n${behaviours.join('\n')}\n</catalogue>`;
export const behaviour = (name, params, body, more = '') =>
  `<behaviour name="${name}" params="${params}" ${more}>\n${body}\n</behaviour>`;

/** A scene on an open floor, with behaviours of its own. */
export async function stageOf(species, xml, options) {
  const repertoire = await repertoireOf(xml);
  return { ...sceneOf(species, options), repertoire };
}

/**
 * Graphs that load, over the parameters `a` and `b`. Each node's `animation` and each event's `condition` is drawn from
 * the lists of attributes given. Links lead forwards, and wait for any node's events.
 */
export function randomGraph(name, animations, conditions, timeout = 60) {
  const link = fc.record({ from: fc.nat(), source: fc.option(fc.nat(), { freq: 2 }), event: fc.nat() });
  const node = fc.record({
    animation: fc.constantFrom('', ...animations),
    events: fc.array(fc.constantFrom(...conditions), { maxLength: 2 }),
    links: fc.array(link, { maxLength: 3 }),
    end: fc.constantFrom(false, false, true),
    success: fc.constantFrom(false, false, true),
  });
  return fc.array(node, { minLength: 1, maxLength: 7 }).map((nodes) => {
    const lines = nodes.flatMap(({ animation, events, links, end, success }, i) => {
      const start = i === 0 || links.length === 0;
      const sensors = events.map((condition, e) => `<event name="e${e}"><condition ${condition}/></event>`);
      const flags = `start="${start}" end="${end || i === nodes.length - 1}" success="${success}"`;
      const ways = (start ? [] : links).map(({ from, source, event }) => {
        const raiser = source === null ? from % i : source % nodes.length;
        const names = ['end', ...nodes[raiser].events.map((_, e) => `e${e}`)];
        return `<conditionalLink from="n${from % i}" to="n${i}" source="n${raiser}" event="${names[event % names.length]}"/>`;
      });
      return [`<ato id="n${i}" ${animation} ${flags}>${sensors.join('')}</ato>`, ...ways];
    });
    return behaviour(name, 'a,b', lines.join('\n'), `timeout="${timeout}"`);
  });
}
