import { titleOf } from './offer.ts';
import type { Swaps } from './swaps.ts';

/** One creature, as both menus show it. */
export interface MenuEntry {
  id: string;
  species: string;
  title: string;
  /** Of its paint, to tell it from its kin. */
  colour: string;
  options: { library: string | null; title: string; chosen: boolean }[];
}

const UNPAINTED = '#d3c4cf';

export function menuEntries(swapper: Swaps): MenuEntry[] {
  const { species: kinds, creatures } = swapper.link.description;
  return kinds.flatMap(({ name, body: { paint } }) => {
    const files = swapper.librariesOf(name);
    const titles = files.map(titleOf);
    // As with shy.glb and shy.gltf.
    const isShared = (title: string): boolean => titles.indexOf(title) !== titles.lastIndexOf(title);
    const options = [
      { library: null, title: 'Its own' },
      ...files.map((library, i) => ({ library, title: isShared(titles[i]) ? library : titles[i] })),
    ];
    return creatures
      .filter(({ species }) => species === name)
      .map(({ id, palette }) => {
        const current = swapper.libraryOf(id);
        return {
          id,
          species: name,
          title: titleOf(id),
          colour: (palette === null ? undefined : paint?.palettes[palette][0]) ?? UNPAINTED,
          options: options.map((option) => ({ ...option, chosen: option.library === current })),
        };
      });
  });
}
