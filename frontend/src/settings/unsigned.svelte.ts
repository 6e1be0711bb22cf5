import type { BlockEdit } from '../lib/bindings';

/** What an administrator has changed and not yet signed or published. It outlives the screen. */
export const unsigned = $state<{ edit?: BlockEdit; destination?: string }>({});
