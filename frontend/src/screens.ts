import {
  Bot,
  Building2,
  FolderGit2,
  History as Clock,
  Inbox as Tray,
  Settings2,
  ShieldCheck,
  Sparkles,
} from '@lucide/svelte';
import type { Component } from 'svelte';
import History from './history/History.svelte';
import Inbox from './inbox/Inbox.svelte';
import type { Screen } from './lib/app.svelte';
import Permissions from './permissions/Permissions.svelte';
import Agents from './settings/Agents.svelte';
import Auto from './settings/Auto.svelte';
import General from './settings/General.svelte';
import Organization from './settings/Organization.svelte';
import Repositories from './settings/Repositories.svelte';

interface Entry {
  id: Screen;
  title: string;
  icon: typeof Tray;
  page: Component;
}

/** The screens in the sidebar's order. Ctrl or ⌘ with a screen's number opens it. */
export const screens: Entry[] = [
  { id: 'inbox', title: 'Inbox', icon: Tray, page: Inbox },
  { id: 'history', title: 'History', icon: Clock, page: History },
  { id: 'permissions', title: 'Permissions', icon: ShieldCheck, page: Permissions },
  { id: 'agents', title: 'Agents', icon: Bot, page: Agents },
  { id: 'repositories', title: 'Repositories', icon: FolderGit2, page: Repositories },
  { id: 'auto', title: 'Auto mode', icon: Sparkles, page: Auto },
  { id: 'general', title: 'General', icon: Settings2, page: General },
  { id: 'organization', title: 'Organization', icon: Building2, page: Organization },
];
