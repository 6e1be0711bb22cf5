import { settleMilliseconds } from '../lib/slips';

/** Keeps a key or a click that was meant for one card from landing on the next. */
export class Guard {
  armed = $state(false);
  #timer = 0;

  /** Refuses input until things have been still for a moment. */
  unsettle = (): void => {
    this.armed = false;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => (this.armed = true), settleMilliseconds);
  };

  /** Reports whether input counts. Refused input restarts the wait, so that a key held down never gets through. */
  admits(): boolean {
    if (!this.armed) this.unsettle();
    return this.armed;
  }
}

/** The share of the window that a card must fill where it is too long to show whole. */
const enoughOfWindow = 0.4;

export function isInView(element: Element): boolean {
  const { top, bottom, height } = element.getBoundingClientRect();
  const visible = Math.min(bottom, innerHeight) - Math.max(top, 0);
  return Math.ceil(visible) >= Math.min(height, innerHeight * enoughOfWindow);
}
