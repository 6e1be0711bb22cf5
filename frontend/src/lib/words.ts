import type { Decision, Fallback, Kind, Lifetime, Mode } from './bindings';

export const number = (n: number): string => n.toLocaleString('en');
export const count = (n: number, noun: string): string => `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The keys of a record with their values, in its order and with their types. */
export const entries = <Key extends string, Value>(record: Record<Key, Value>) =>
  Object.entries(record) as [Key, Value][];

export const modes: Record<Mode, { title: string; about: string }> = {
  rules: { title: 'Rules', about: 'Your rules decide, and what asks waits here.' },
  auto: { title: 'Auto', about: 'Your rules decide, and a model checks what they do not cover.' },
  yolo: {
    title: 'Yolo',
    about:
      'Everything runs and nothing asks. Only the denies of a repository, a profile or your organization hold, and those that guard Sayso itself.',
  },
  off: {
    title: 'Off',
    about:
      'Sayso gives no opinion, and each agent uses its own prompts. Only your organization’s denies hold.',
  },
};

/** The kinds of call. */
export const kinds: Record<Exclude<Kind, 'destination'>, string> = {
  bash: 'Command',
  read: 'Read',
  write: 'Write',
  edit: 'Edit',
  fetch: 'Fetch',
  mcp: 'MCP tool',
  other: 'Other tool',
};

/** A rule is about a kind of call, or about where any of them lands. */
export const ruleKinds: Record<Kind, string> = { ...kinds, destination: 'Destination' };

export const decisions: Record<Decision, string> = {
  none: 'No opinion',
  allow: 'Allow',
  ask: 'Ask',
  deny: 'Deny',
};

export const lifetimes: Record<Lifetime, string> = {
  once: 'Once',
  session: 'For the session',
  time: 'For a time',
  forever: 'Until revoked',
};

/** The last part of a path, by which people know a repository. */
export const folderName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** An example of what a call or a rule of each kind names. */
export const targets: Record<Kind, string> = {
  bash: 'git push origin main',
  read: '~/.config/gh/hosts.yml',
  write: 'dist/index.html',
  edit: 'src/main.go',
  fetch: 'https://example.com/docs',
  mcp: 'mcp__tracker__create_issue',
  other: 'WebSearch',
  destination: 'db.example.com/shop',
};

/** Where a rule or a saved action holds. */
export const placeOf = (repository?: string): string =>
  repository ? `in ${folderName(repository)}` : 'in every repository';

/** The decisions that a rule can give. */
export const verdicts: Decision[] = ['allow', 'ask', 'deny'];

/** What can happen to a call that no rule covers. */
export const fallbacks: Record<Exclude<Fallback, 'preset'>, string> = {
  allow: 'Allow',
  'no-opinion': 'Leave it to the agent',
  ask: 'Ask',
  deny: 'Deny',
};

/** A scope's label as a heading. One with an ellipsis starts with a command, whose letters must stay as they are. */
export const heading = (label: string): string => (label.includes('…') ? label : capital(label));
