/** Reports whether a key belongs to a field or an open dialog, and so is no shortcut. */
export function isTyping(event: KeyboardEvent): boolean {
  const inField = event.target instanceof Element && event.target.matches('input, select, textarea');
  return inField || document.querySelector('dialog[open]') !== null;
}

export function hasModifier(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}
