import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..', '..');
export const programs = join(root, 'build', 'cache', 'browser-programs');

/** Builds the programs. The bridge takes the app's name, by which the hook knows that it is no agent. */
export default function build() {
  const go = (...args: string[]) =>
    execFileSync('go', ['build', '-ldflags=-s -w', ...args], {
      cwd: root,
      stdio: 'inherit',
      env: { ...process.env, CGO_ENABLED: '0' },
    });
  go('-o', programs + '/', './backend/cmd/...');
  go('-o', join(programs, 'sayso-desktop'), './test/desktop/bridge');
}
