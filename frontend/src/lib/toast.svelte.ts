import { messageOf } from './api';

const shownFor = { done: 4000, failed: 12000 };

/** The one line that says how the last action went. */
class Toast {
  current = $state<{ text: string; failed: boolean }>();
  #timer = 0;

  say(text: string, failed = false): void {
    this.current = { text, failed };
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(
      () => (this.current = undefined),
      failed ? shownFor.failed : shownFor.done,
    );
  }

  /** Waits for work, and says `done` or why it failed. Returns whether it succeeded. */
  async report(work: Promise<unknown>, done?: string): Promise<boolean> {
    try {
      await work;
      if (done) this.say(done);
      return true;
    } catch (error) {
      this.say(messageOf(error), true);
      return false;
    }
  }
}

export const toast = new Toast();
