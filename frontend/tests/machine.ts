import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { programs, root } from './programs';

export interface Reply {
  decision: string;
  reason: string;
}

/** A hook that was started. */
export interface Held {
  reply: Promise<Reply>;
  answered: boolean;
  kill(): void;
}

/** A home with one repository, the real programs, and an environment that holds nothing of the tester's. */
export class Machine {
  dir = realpathSync(mkdtempSync(join(tmpdir(), 'sayso-')));
  home = join(this.dir, 'home');
  repo = join(this.home, 'shop');
  env = {
    HOME: this.home,
    USER: 'dev',
    // Home lies in the system's temp, where the agent could write at will.
    TMPDIR: join(this.dir, 'tmp'),
    PATH: `${programs}:/usr/bin:/bin`,
    DBUS_SESSION_BUS_ADDRESS: 'disabled:',
    GIT_CONFIG_NOSYSTEM: '1',
  };
  #children: ChildProcess[] = [];
  #calls = 0;

  constructor() {
    mkdirSync(this.env.TMPDIR);
    this.write('../.gitconfig', '[user]\nname = dev\nemail = dev@example.com\n');
    this.write('README.md', '# Shop\n');
    this.git('init', '-q', '--bare', '-b', 'main', join(this.dir, 'origin.git'));
    this.git('init', '-q', '-b', 'main');
    this.commit('README.md', '# Shop\n');
    this.git('remote', 'add', 'origin', join(this.dir, 'origin.git'));
    this.git('push', '-qu', 'origin', 'main');
    this.git('remote', 'set-head', 'origin', 'main');
  }

  write(name: string, content: string): string {
    const path = resolve(this.repo, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  read(name: string): string {
    const path = resolve(this.repo, name);
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  }

  commit(name: string, content: string, message = `Change ${name}`) {
    this.write(name, content);
    this.git('add', name);
    this.git('commit', '-qm', message);
  }

  run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: this.repo, env: this.env, encoding: 'utf8', stdio: 'pipe' });
  git = (...args: string[]) => this.run('git', ...args);
  sayso = (...args: string[]) => this.run('sayso', ...args);

  /** Starts the app's model and bindings, and returns the page's address. */
  async serve(seed: number): Promise<string> {
    const args = ['-page', join(root, 'frontend', 'dist'), '-seed', String(seed)];
    const bridge = spawn('sayso-desktop', args, { env: this.env, stdio: ['pipe', 'pipe', 'inherit'] });
    this.#children.push(bridge);
    return String(await once(bridge.stdout, 'data')).trim();
  }

  /** Starts the real hook for a call. Nothing in the call is ever run. */
  call(tool: string, input: object, session = 'one', fields: object = {}): Held {
    // Whatever starts a hook counts as an agent, and may not answer. Here that is timeout, and not the test.
    const agent = spawn('timeout', ['600', 'sayso-hook', 'claude'], { cwd: this.repo, env: this.env });
    this.#children.push(agent);
    const ids = { session_id: session, tool_use_id: `toolu_${++this.#calls}` };
    agent.stdin.end(
      JSON.stringify({
        hook_event_name: 'PreToolUse',
        cwd: this.repo,
        tool_name: tool,
        tool_input: input,
        ...ids,
        ...fields,
      }),
    );
    const held: Held = {
      answered: false,
      kill: () => agent.kill(),
      reply: text(agent.stdout).then((output) => {
        held.answered = true;
        const reply = JSON.parse(output || '{}').hookSpecificOutput;
        return { decision: reply?.permissionDecision, reason: reply?.permissionDecisionReason };
      }),
    };
    return held;
  }

  bash = (command: string, session?: string) => this.call('Bash', { command }, session);
  decide = async (command: string, session?: string) => (await this.bash(command, session).reply).decision;
  check = (command: string): string => {
    try {
      return JSON.parse(this.sayso('check', '--json', command)).decision;
    } catch (error) {
      return JSON.parse(error.stdout).decision;
    }
  };

  async close() {
    const running = this.#children.filter((child) => child.exitCode === null && child.signalCode === null);
    await Promise.all(running.map((child) => (child.kill(), once(child, 'exit'))));
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 10 });
  }
}
