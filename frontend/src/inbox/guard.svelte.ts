/** Longer than it takes to notice a change, and to stop a finger that is already moving. */
const settleMilliseconds = 500;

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

  /** Reports whether input counts. Refused input restarts the wait, so that a sentence being typed is refused to its end. */
  admits(): boolean {
    if (!this.armed) this.unsettle();
    return this.armed;
  }
}
