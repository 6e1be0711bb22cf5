import { api, on } from './api';
import type { Changes, InboxGroup, Status } from './bindings';
import { Query } from './query.svelte';
import { toast } from './toast.svelte';

export type Screen =
  | 'inbox'
  | 'history'
  | 'sessions'
  | 'permissions'
  | 'agents'
  | 'repositories'
  | 'auto'
  | 'general'
  | 'organization'
  | 'wizard';

/** What Go pushes, and where in the window the person is. */
class App {
  // start sets both before anything is drawn.
  inbox = $state.raw() as Omit<Changes, 'groups'>;
  status = $state.raw() as Status;
  groups = $state.raw<InboxGroup[]>([]);

  screen = $state<Screen>('inbox');
  dismissed = $state<string[]>([]);
  /** Counts the times that the tray or a notification has brought the window up. */
  reveals = $state(0);
  /** The agent whose hook the person has asked to mend from the tray, until its dialog opens. */
  wantsMended = $state('');
  #selected = $state('');

  waiting = $derived(this.groups.reduce((sum, group) => sum + (group.asks?.length ?? 0), 0));
  selectedIndex = $derived(
    Math.max(
      0,
      this.groups.findIndex((group) => group.key === this.#selected),
    ),
  );
  /** What stands above every screen, the gravest first. */
  notices = $derived(
    [
      ...(this.status.problems ?? []).map((text) => ({ text, grave: true })),
      ...(this.inbox.notices ?? []).map((text) => ({ text, grave: !this.inbox.connected })),
      ...(this.status.notices ?? []).map((text) => ({ text, grave: false })),
    ].filter(({ text }) => !this.dismissed.includes(text)),
  );

  async start(): Promise<void> {
    const first = [
      new Promise((resolve) => on('inbox', (changes) => resolve(this.#receive(changes)))),
      new Promise((resolve) => on('status', (status) => resolve((this.status = status)))),
    ];
    on('reveal', ({ key, mend, message, failed }) => {
      if (this.screen !== 'wizard' || key || mend) this.screen = 'inbox';
      this.wantsMended = mend;
      if (message) toast.say(message, failed);
      this.select(key);
      this.reveals++;
    });
    await Promise.all([api.Start(), ...first]);
    if (this.status.first_start) this.screen = 'wizard';
  }

  /** The open card stays open while others come and go. When it goes, the one in its place opens. */
  #receive(changes: Changes): void {
    const [before, after] = [this.inbox?.keys ?? [], changes.keys ?? []];
    if (!after.includes(this.#selected))
      this.#selected = after[before.indexOf(this.#selected)] ?? after[0] ?? '';
    const known = Object.fromEntries(
      [...this.groups, ...(changes.groups ?? [])].map((group) => [group.key, group]),
    );
    this.groups = after.flatMap((key) => known[key] ?? []);
    this.inbox = changes;
  }

  select(key: string | undefined): void {
    if (!key) return;
    this.#selected = key;
    window.scrollTo(0, 0);
  }

  agentTitle(id: string): string {
    return this.status.agents?.find((agent) => agent.id === id)?.name ?? id;
  }
}

export const app = new App();

/** A query that runs again whenever rules or settings change, by whatever program. */
export function live<T>(fetch: () => Promise<T>): Query<T> {
  return new Query(() => {
    void app.status;
    return fetch();
  });
}
