import { messageOf } from './api';

/**
 * Data from Go for one component. It is fetched again whenever the state that
 * `fetch` reads changes, and a slow reply never replaces a newer one.
 */
export class Query<T> {
  value = $state.raw<T>();
  error = $state('');
  #latest = 0;
  #fetch: () => Promise<T>;

  constructor(fetch: () => Promise<T>) {
    this.#fetch = fetch;
    $effect(() => void this.reload());
  }

  reload = async (): Promise<void> => {
    const turn = ++this.#latest;
    try {
      const value = await this.#fetch();
      if (turn === this.#latest) [this.value, this.error] = [value, ''];
    } catch (error) {
      if (turn === this.#latest) [this.value, this.error] = [undefined, messageOf(error)];
    }
  };
}

/** Work that a person starts, one piece at a time. Its error is shown beside the control. */
export class Task {
  busy = $state(false);
  error = $state('');

  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    [this.busy, this.error] = [true, ''];
    try {
      await work();
    } catch (error) {
      this.error = messageOf(error);
    } finally {
      this.busy = false;
    }
  }
}
