import { formatProblem, type Problem } from '../contracts/problems.ts';
import { byId, element } from './elements.ts';

const SHOWN_PROBLEMS = 3;

export interface Trouble {
  title: string;
  problems: readonly Problem[];
}

const textOf = (problems: readonly Problem[]): string => problems.map(formatProblem).join('\n');

/** A card that says what is wrong with a file, while the creatures carry on. The newest trouble is on top. */
export class Troubles {
  onChange: () => void = () => undefined;

  readonly #all = new Map<'held' | 'refused' | 'warned', Trouble>();
  /** What was last said of each kind that repeats, so that one that was dismissed stays away. */
  readonly #said = { held: '', warned: '' };

  constructor() {
    byId('trouble-close').addEventListener('click', () => this.dismiss());
  }

  get shown(): Trouble | undefined {
    return [...this.#all.values()].at(-1);
  }

  /** All the reasons why saved files are not in use. None clears the message. */
  hold(problems: readonly Problem[]): void {
    this.#repeat('held', { title: 'The last good version is still running', problems });
  }

  /** Slips in the files that are in use. */
  warn(problems: readonly Problem[]): void {
    this.#repeat('warned', { title: 'It runs, but this looks like a slip', problems });
  }

  /** Something that the visitor asked for was not done. */
  refuse(title: string, problems: readonly Problem[]): void {
    this.#set('refused', { title, problems });
  }

  /** Something else has been done since. */
  forgive(): void {
    this.refuse('', []);
  }

  dismiss(): void {
    const top = [...this.#all.keys()].at(-1);
    if (top) this.#set(top, { title: '', problems: [] });
  }

  #repeat(kind: 'held' | 'warned', trouble: Trouble): void {
    if (textOf(trouble.problems) === this.#said[kind]) return;
    this.#said[kind] = textOf(trouble.problems);
    this.#set(kind, trouble);
  }

  #set(kind: 'held' | 'refused' | 'warned', trouble: Trouble): void {
    this.#all.delete(kind);
    if (trouble.problems.length > 0) this.#all.set(kind, trouble);
    const { title = '', problems = [] } = this.shown ?? {};
    const more = problems.length - SHOWN_PROBLEMS;
    byId('trouble').hidden = problems.length === 0;
    byId('trouble-title').textContent = title;
    byId('trouble-list').replaceChildren(
      ...problems.slice(0, SHOWN_PROBLEMS).map(itemFor),
      ...(more > 0 ? [element('li', {}, `… and ${more} more, which "animus check" lists.`)] : []),
    );
    this.onChange();
  }
}

function itemFor({ at, message, fix }: Problem): HTMLElement {
  const place = `${at.file}${at.line === undefined ? '' : `:${at.line}`}${at.path ? ` (${at.path})` : ''}`;
  return element('li', {}, element('code', {}, place), ` ${message} `, element('em', {}, fix));
}
