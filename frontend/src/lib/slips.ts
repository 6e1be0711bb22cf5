import { isField, isText } from './keys';

/** Longer than it takes to notice a change, and to stop a finger that is already moving. */
export const settleMilliseconds = 500;
/** How far the pointer drifts within a double click. */
const driftPixels = 8;

/**
 * Keeps slips of the hand from pressing controls, on every screen. A control that is
 * meant to be pressed in quick succession opts out with `data-repeats`.
 */
export function catchSlips(): void {
  catchSecondClicks();
  catchStrayKeys();
}

function swallow(event: Event): void {
  if (event.target instanceof Element && event.target.closest('[data-repeats]')) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** The second click of a double click would press whatever the first one slid under the pointer. */
function catchSecondClicks(): void {
  let last: MouseEvent | undefined;
  let isSecond = false;
  const press = (event: MouseEvent) => {
    const follows =
      !!last &&
      event.timeStamp - last.timeStamp < settleMilliseconds &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < driftPixels;
    // The system counts clicks too, with the interval that the person has set.
    isSecond = follows || event.detail > 1;
    last = event;
  };
  window.addEventListener('mousedown', press, true);
  // A click that comes from a key has no count.
  window.addEventListener('click', (event) => isSecond && event.detail > 0 && swallow(event), true);
}

/**
 * Space and Enter press the control that has focus. They must not when they belong to a
 * sentence that was typed outside any field, or when Enter is held down or pressed twice.
 */
function catchStrayKeys(): void {
  let inSentence = false;
  let enteredAt = -Infinity;
  let holdsSpace = false;
  const press = (event: KeyboardEvent) => {
    const isEnter = event.key === 'Enter';
    const bounces = isEnter && (event.repeat || event.timeStamp - enteredAt < settleMilliseconds);
    enteredAt = isEnter ? event.timeStamp : -Infinity;
    const isStray = inSentence && !isField(event.target);
    holdsSpace = isStray && event.key === ' ';
    if (bounces && !(event.target instanceof HTMLTextAreaElement)) swallow(event);
    // The inbox still hears these keys, and takes them for its reply.
    else if (holdsSpace || (isStray && isEnter)) event.preventDefault();

    if (isText(event)) inSentence ||= event.key !== ' ' || isField(event.target);
    else if (!['Shift', 'CapsLock', 'Backspace', 'Dead', 'AltGraph'].includes(event.key)) inSentence = false;
  };
  window.addEventListener('keydown', press, true);
  // A button is pressed when Space comes up.
  window.addEventListener('keyup', (event) => holdsSpace && event.preventDefault(), true);
  window.addEventListener('mousedown', () => (inSentence = false), true);
}
