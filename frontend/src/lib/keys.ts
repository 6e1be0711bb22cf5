/** Reports whether an element takes typed text. */
export function isField(target: EventTarget | null): boolean {
  return (
    target instanceof Element && target.matches('input:not([type=radio], [type=checkbox]), select, textarea')
  );
}

/** Reports whether a key belongs to a field or an open dialog, and so is no shortcut. */
export function isTyping(event: Event): boolean {
  return isField(event.target) || document.querySelector('dialog[open]') !== null;
}

export function hasModifier(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/** Reports whether a key writes a character. */
export function isText(event: KeyboardEvent): boolean {
  return [...event.key].length === 1 && !hasModifier(event);
}
