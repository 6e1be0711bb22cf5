import type { InboxGroup } from '../lib/bindings';

export const digits = ['1', '2', '3', '4'] as const;
export type Digit = (typeof digits)[number];

/** What Enter would make of the reply. */
export type Meaning =
  | { is: 'empty' }
  | { is: 'choice'; digit: Digit }
  | { is: 'words' }
  /** A digit that was pasted, was left of a sentence, or was pressed before its card could be read. */
  | { is: 'void' }
  /** Text that was begun for another card, or for none. */
  | { is: 'orphaned' };

/**
 * The line that the person types. Nothing in it acts before Enter, and only a digit that stands
 * alone is a choice, so no sentence can approve. It outlives its card, so that the end of a
 * sentence never counts as a new line for the next one.
 */
class Reply {
  text = $state('');
  /** The key of the group that was shown when typing began. */
  #begunFor = $state<string>();
  /** The id of the group that the person had read when they pressed a key into the empty line. */
  #pressedFor = $state<string>();

  /** Takes the line's new text. `pressed` is set for a single key on a card that could be read. */
  edit(text: string, group: InboxGroup | undefined, pressed = false): void {
    if (!this.text) this.#begunFor = group?.key;
    this.#pressedFor = pressed && !this.text ? group?.id : undefined;
    this.text = text;
  }

  clear = (): void => this.edit('', undefined);

  meaningFor(group: InboxGroup): Meaning {
    const text = this.text.trim();
    if (!text) return { is: 'empty' };
    if (this.#begunFor !== group.key) return { is: 'orphaned' };
    const digit = digits.find((digit) => digit === text);
    if (!digit) return { is: 'words' };
    return this.#pressedFor === group.id ? { is: 'choice', digit } : { is: 'void' };
  }
}

export const reply = new Reply();
