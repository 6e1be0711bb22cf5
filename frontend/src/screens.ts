import {
  Bot,
  Building2,
  FolderGit2,
  History as Clock,
  Inbox as Tray,
  Settings2,
  ShieldCheck,
  Sparkles,
  Undo2,
} from '@lucide/svelte';
import type { Component } from 'svelte';
import History from './history/History.svelte';
import Inbox from './inbox/Inbox.svelte';
import type { Screen } from './lib/app.svelte';
import Permissions from './permissions/Permissions.svelte';
import Sessions from './sessions/Sessions.svelte';
import Agents from './settings/Agents.svelte';
import Auto from './settings/Auto.svelte';
import General from './settings/General.svelte';
import Organization from './settings/Organization.svelte';
import Repositories from './settings/Repositories.svelte';

interface Entry {
  id: Screen;
  /** The digit that opens it, with Ctrl or ⌘. */
  key: string;
  title: string;
  icon: typeof Tray;
  page: Component;
}

/** The screens in the sidebar's order. */
export const screens: Entry[] = [
  { id: 'inbox', key: '1', title: 'Inbox', icon: Tray, page: Inbox },
  { id: 'history', key: '2', title: 'History', icon: Clock, page: History },
  { id: 'sessions', key: '9', title: 'Sessions', icon: Undo2, page: Sessions },
  { id: 'permissions', key: '3', title: 'Permissions', icon: ShieldCheck, page: Permissions },
  { id: 'agents', key: '4', title: 'Agents', icon: Bot, page: Agents },
  { id: 'repositories', key: '5', title: 'Repositories', icon: FolderGit2, page: Repositories },
  { id: 'auto', key: '6', title: 'Auto mode', icon: Sparkles, page: Auto },
  { id: 'general', key: '7', title: 'General', icon: Settings2, page: General },
  { id: 'organization', key: '8', title: 'Organization', icon: Building2, page: Organization },
];
