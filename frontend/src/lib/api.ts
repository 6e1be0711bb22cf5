import type { API, Events } from './bindings';

/** What Wails puts on the window before the page's own script runs. */
declare global {
  interface Window {
    go: { view: { API: API } };
    runtime: {
      EventsOn<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void;
    };
  }
}

export const api = window.go.view.API;

/** Listens to an event from Go, and returns the function that stops listening. */
export const on = window.runtime.EventsOn;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
