import type { UndoOmission, UndoSnapshot } from '../lib/bindings';

/** A line for each thing that undo leaves out, with the reason. */
export function omissions(of: { snapshot: UndoSnapshot; left_out: UndoOmission[] | null }): string[] {
  const within = of.snapshot.repository + '/';
  return (of.left_out ?? []).map(({ path, reason }) =>
    path ? `Left out ${path.startsWith(within) ? path.slice(within.length) : path}: ${reason}` : reason,
  );
}
