import { fillScreen, fillsItsScreen, mayFillUnasked } from './screen-care.ts';

/** It then goes until the pointer moves, so that an audience never has it before them for long. */
const SHOWN_MS = 15_000;

/** Whether the window is meant to fill a screen, and whether the browser is holding its sound back. */
export type Needs = () => { fills: boolean; sound: boolean };

/** Asks for the one click that a browser wants before it goes fullscreen or plays sound. Anywhere in the page will do. */
export class Prompt {
  readonly #button: HTMLElement;
  readonly #needs: Needs;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #hasAsked = false;

  constructor(button: HTMLElement, needs: Needs) {
    this.#button = button;
    this.#needs = needs;
    for (const type of ['resize', 'fullscreenchange']) addEventListener(type, () => this.update());
    addEventListener('pointermove', () => this.#show());
    addEventListener('click', () => void (this.#shouldFill && fillScreen()));
    addEventListener('contextmenu', (event) => fillsItsScreen() && event.preventDefault());
  }

  get #shouldFill(): boolean {
    return this.#needs().fills && !fillsItsScreen();
  }

  update(): void {
    const words = this.#shouldFill ? 'Click to fill the screen' : this.#needs().sound ? 'Click for sound' : '';
    if (words === this.#button.textContent) return;
    this.#button.textContent = words;
    this.#show();
    // Only once, or Esc could never leave.
    if (!this.#shouldFill || this.#hasAsked) return;
    this.#hasAsked = true;
    void mayFillUnasked().then((may) => (may ? fillScreen() : undefined));
  }

  #show(): void {
    this.#button.hidden = this.#button.textContent === '';
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#button.hidden = true), SHOWN_MS);
  }
}
