import type { Kind } from '../lib/bindings';

const pattern = 'Fits a pattern, with *';
const paths = { prefix: 'This file or folder', glob: pattern };
const tools = { exact: 'This one tool', prefix: 'Its name begins with', glob: pattern };

/** The ways in which a match can be read, each named for what it does with that kind. */
const forms: Record<Kind, Record<string, string>> = {
  bash: { prefix: 'Starts with these words', exact: 'This exact command', glob: pattern },
  read: paths,
  write: paths,
  edit: paths,
  fetch: { prefix: 'This site or section', exact: 'This one page', glob: pattern },
  mcp: tools,
  other: tools,
  destination: { prefix: 'This and all in it', glob: pattern },
};

/** For paths and destinations an exact match is the same as a prefix, so only a rule that has it is shown it. */
export function formsOf(kind: Kind, chosen: string): Record<string, string> {
  const { prefix = '', ...others } = forms[kind];
  return chosen === 'exact' && !others.exact ? { exact: prefix, ...others } : forms[kind];
}

/** The form with which a rule of a kind starts. */
export const firstForm = (kind: Kind): string => Object.keys(forms[kind])[0] ?? 'exact';

/** What the match is called. */
export const matchLabels: Record<Kind, string> = {
  bash: 'Command to match',
  read: 'Path to match',
  write: 'Path to match',
  edit: 'Path to match',
  fetch: 'Address to match',
  mcp: 'Tool to match',
  other: 'Tool to match',
  destination: 'Destination to match',
};
