import type { Command } from '../contracts/commands.ts';
import type { Problem } from '../contracts/problems.ts';
import { libraryName } from '../contracts/schema-parts.ts';
import { folderOf } from '../formats/installation.ts';

/** Beside the page. `serve` makes it for each request, and `build` writes it. */
export const CONTENTS_FILE = 'contents.json';
/** Beside the page: the stream of `HostEvent`s. Only a host whose contents have `live` has one. */
export const EVENTS_PATH = 'events';
/** Beside the page: a stream of commands for it alone, and where it posts its reports. */
export const SHOW_PATH = 'show';

/** What a page cannot find out by fetching an installation's files. */
export interface Contents {
  /** The one to open when the address names none. */
  scene: string;
  /** The path of every pose library. */
  libraries: string[];
  /** Whether the host has a control port, and so a `SHOW_PATH`. */
  directed?: boolean;
  /** From a host that watches its folder. */
  live?: {
    /** By path: a text that changes when the file does. */
    stamps: Record<string, string>;
    /** Why newer files are being held back. */
    problems: Problem[];
  };
}

/** What a host tells its pages. */
export type HostEvent =
  /** `CONTENTS_FILE` has changed. */
  | { type: 'contents' }
  /** From the control port. */
  | { type: 'command'; command: Command };

export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export function isLibrary(path: string): boolean {
  return /^creatures\/[^/]+\/poses$/.test(folderOf(path)) && libraryName.safeParse(nameOf(path)).success;
}
