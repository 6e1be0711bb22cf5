// Generated from app/view by `make bindings`. Do not edit.

export interface API {
  Accept(arg1: string): Promise<void>;
  Answer(arg1: InboxAnswer): Promise<void>;
  ApplyPlan(): Promise<void>;
  Auto(): Promise<Auto>;
  Changes(arg1: string): Promise<UndoChanges | null>;
  CheckFolder(arg1: string): Promise<void>;
  Classes(): Promise<Class[] | null>;
  CloseWizard(): Promise<void>;
  Config(): Promise<StoreConfig>;
  Dismiss(arg1: string): Promise<void>;
  DismissReceipt(): Promise<void>;
  Distrust(arg1: string): Promise<void>;
  Draft(): Promise<Draft | null>;
  DraftTeam(arg1: string): Promise<Starter>;
  Drafts(arg1: number): Promise<PolicyRule[] | null>;
  EditSaved(arg1: string, arg2: ManageSavedEdit): Promise<ManageSaved>;
  Examine(arg1: string): Promise<DoctorReport>;
  Figures(arg1: HistoryQuery, arg2: number): Promise<Figures>;
  ForcedGit(): Promise<ManageForcedGit>;
  ForgetRule(arg1: string): Promise<PolicyRule>;
  JoinOrganization(arg1: MemberInvitation): Promise<void>;
  LastRecord(): Promise<number>;
  LeaveOrganization(): Promise<void>;
  Organization(arg1: string): Promise<MemberStatus>;
  PickFolder(arg1: string): Promise<string>;
  PlanInstall(arg1: AgentChoice[] | null, arg2: string): Promise<SetupPlan>;
  PlanMend(arg1: string): Promise<SetupPlan>;
  PlanRewind(arg1: string): Promise<RewindPreview>;
  PlanUninstall(arg1: string): Promise<SetupPlan>;
  PresetImpact(arg1: string): Promise<ManageImpact>;
  Presets(): Promise<ManagePreset[] | null>;
  PreviewPolicy(arg1: BlockEdit): Promise<AdminPreviewTerm[] | null>;
  PreviewRule(arg1: PolicyRule): Promise<RulePreview>;
  PublishPolicy(arg1: string, arg2: string): Promise<void>;
  Quit(): Promise<void>;
  RecentRepositories(): Promise<string[] | null>;
  Refresh(): Promise<void>;
  RefreshOrganization(): Promise<void>;
  Replay(): Promise<ReplayReport | null>;
  Repositories(arg1: string): Promise<Repository[] | null>;
  Reset(): Promise<void>;
  Restore(arg1: string): Promise<Restored>;
  RestoreRule(arg1: string): Promise<PolicyRule>;
  Revoke(arg1: string): Promise<PolicySaved>;
  Rewind(arg1: string, arg2: string): Promise<Restored>;
  Rows(arg1: HistoryQuery): Promise<Rows>;
  RuleImpact(arg1: PolicyRule): Promise<ManageImpact>;
  RuleToEdit(arg1: string): Promise<PolicyRule>;
  Rules(): Promise<ManageOverview>;
  SaveRule(arg1: PolicyRule): Promise<ManageChange>;
  SavedActions(): Promise<ManageSaved[] | null>;
  SessionActivity(): Promise<number>;
  Sessions(): Promise<Sessions>;
  Set(arg1: string, arg2: string): Promise<void>;
  SetCheckerKey(arg1: string): Promise<void>;
  SetForcedGit(arg1: string): Promise<void>;
  SetMode(arg1: Mode): Promise<string>;
  SetPreset(arg1: string): Promise<void>;
  SetUnmatched(arg1: Kind, arg2: Fallback): Promise<void>;
  ShowPane(arg1: string): Promise<void>;
  SignPolicy(arg1: BlockEdit, arg2: AdminPreviewTerm[] | null): Promise<void>;
  Start(): Promise<void>;
  StartAtLogin(arg1: boolean): Promise<void>;
  StartPolicy(arg1: string): Promise<void>;
  StartTeam(): Promise<void>;
  StartsAtLogin(): Promise<boolean>;
  StopWork(): Promise<void>;
  SuggestionImpact(arg1: string): Promise<ManageImpact>;
  Suggestions(): Promise<ManageSuggestion[] | null>;
  TakeBack(arg1: string): Promise<string>;
  TestAsk(): Promise<Decision>;
  TooLarge(): Promise<string[] | null>;
  Trust(arg1: string, arg2: string[] | null): Promise<void>;
  TrustImpact(arg1: string, arg2: string[] | null): Promise<ManageImpact>;
  Try(arg1: ManageTrial): Promise<Tried>;
  TryChecker(): Promise<CheckerTrial[] | null>;
  Unblock(arg1: string, arg2: string): Promise<void>;
  Unblocks(arg1: string): Promise<ManageUnblock[] | null>;
  VerifySetup(arg1: string[] | null): Promise<DoctorAgentReport[] | null>;
}

export interface Events {
  inbox: Changes;
  status: Status;
  reveal: Reveal;
  progress: Progress;
}

export interface ActionSpan {
  start: number;
  end: number;
}

export interface AdminPreviewTerm {
  id: string;
  topic: string;
  text: string;
  change?: string;
}

export interface AgentChoice {
  id: string;
  end_prompts: boolean;
}

export interface AuditCollector {
  id: string;
  organization?: string;
  delivered?: string;
  problem?: string;
}

export interface Auto {
  checker: StoreCheckerConfig;
  about: string;
  has_key: boolean;
  sandbox: SandboxState;
}

export interface BlockEdit {
  grants: OrgGrants;
  revision: string;
}

export interface Changes {
  connected: boolean;
  failed: boolean;
  hosting: boolean;
  window: boolean;
  groups: InboxGroup[] | null;
  denies: InboxDeny[] | null;
  answered: InboxAnswered[] | null;
  notices: string[] | null;
  keys: string[] | null;
}

export interface CheckerTrial {
  id: string;
  command: string;
  allowed: boolean;
  reason: string;
  model?: string;
  ms: number;
  input_tokens: number;
  output_tokens: number;
  cached?: boolean;
  right: boolean;
}

export interface Class {
  id: string;
  kind: Kind;
  title: string;
  narrows: boolean;
}

export type Decision = 'none' | 'allow' | 'ask' | 'deny';

export interface DescribePhrase {
  words: string;
  code?: string;
}

export interface DoctorAgentReport {
  id: string;
  name: string;
  detected: boolean;
  program?: string;
  installed: boolean;
  managed: boolean;
  offer?: string;
  prompts_ended: boolean;
  untested: boolean;
  version?: string;
  last_fired?: string;
  status: string;
  checks: DoctorCheck[] | null;
}

export interface DoctorCheck {
  id: string;
  status: string;
  text: string;
  fix?: string;
}

export interface DoctorOutage {
  id: string;
  name: string;
  why: string;
}

export interface DoctorReport {
  agents: DoctorAgentReport[] | null;
  checks: DoctorCheck[] | null;
  status: string;
}

export interface Draft {
  file: string;
  organization: string;
  grants: OrgGrants;
  revision: string;
  scope_rows: ScopeRow[] | null;
  signed: boolean;
  published: boolean;
  destination: string;
  how_to_join: string;
  join_command: string;
}

export type Fallback = 'preset' | 'allow' | 'no-opinion' | 'ask' | 'deny';

export interface Figures {
  periods: HistoryPeriod[] | null;
  rules: Interruption[] | null;
}

export interface HistoryPeriod {
  start: string;
  allowed: number;
  asked: number;
  denied: number;
}

export interface HistoryQuery {
  search?: string;
  decision?: Decision;
  by?: string;
  agent?: string;
  repository?: string;
  kind?: Kind;
  rule?: string;
  blocked?: boolean;
  since?: string;
  until?: string;
  after?: number;
  before?: number;
  limit?: number;
}

export interface InboxAnswer {
  ids: string[] | null;
  shown?: string;
  decision: Decision;
  lifetime?: Lifetime;
  seconds?: number;
  scope?: string;
  everywhere?: boolean;
  reason?: string;
}

export interface InboxAnswered {
  id: string;
  time: string;
  agent: string;
  text: string;
  decision: Decision;
  by: string;
  supervisor?: string;
  reason: string;
}

export interface InboxCard {
  id: string;
  agent: string;
  session: string;
  profile?: string;
  repository: string;
  branch: string;
  dir: string;
  tool: string;
  worktree?: string;
  place: string;
  subagent?: string;
  pane?: TmuxPane;
  task?: string;
  pushed?: InboxCommit[] | null;
  dropped?: InboxCommit[] | null;
  discarded?: string;
  text: string;
  segments: InboxSegment[] | null;
  detail?: string;
  diff?: string;
  cut?: boolean;
  needs: InboxNeed[] | null;
  reason: string;
  consequences: string[] | null;
  notes: string[] | null;
  since: string;
  supervised_until?: string;
}

export interface InboxCommit {
  id: string;
  author: string;
  subject: string;
}

export interface InboxDeny {
  id: string;
  time: string;
  count: number;
  agent: string;
  repository: string;
  blocks: PolicyBlock[] | null;
  text: string;
  reason: string;
  forced_git?: boolean;
  changed?: string;
}

export interface InboxGroup {
  id: string;
  key: string;
  title: string;
  repository: string;
  place: string;
  supervised: boolean;
  offer: PolicyOffer;
  asks: InboxCard[] | null;
}

export interface InboxNeed {
  kind: Kind;
  what: string;
  reason: string;
  rules: string[] | null;
  person_only: boolean;
}

export interface InboxSegment {
  text: string;
  asks: boolean;
}

export interface Interruption {
  id: string;
  allowed: number;
  asked: number;
  denied: number;
  title: string;
}

export type Kind = 'read' | 'write' | 'edit' | 'bash' | 'fetch' | 'mcp' | 'other' | 'destination';

export type Lifetime = 'once' | 'session' | 'time' | 'forever';

export interface ManageChange {
  id: string;
  kind: Kind;
  match?: string;
  match_type: string;
  decision: Decision;
  source?: string;
  reason?: string;
  instead?: string;
  expires?: string;
  exclusions?: string[] | null;
  exceptions?: PolicyException[] | null;
  repository?: string;
  person_only?: boolean;
  limits?: PolicyLimits;
  sentence: string;
  samples: ManageSample[] | null;
  warning?: string;
  overridden_by: PolicyRule[] | null;
  offers: ManageOffer[] | null;
  notes: string[] | null;
}

export interface ManageDifference {
  agent: string;
  decision: Decision;
}

export interface ManageEntry {
  id: string;
  kind: Kind;
  match?: string;
  match_type: string;
  decision: Decision;
  source?: string;
  reason?: string;
  instead?: string;
  expires?: string;
  exclusions?: string[] | null;
  exceptions?: PolicyException[] | null;
  repository?: string;
  person_only?: boolean;
  limits?: PolicyLimits;
  title: DescribePhrase;
  group: string;
  warning?: string;
  overridden_by: PolicyRule[] | null;
  hits: number;
  editable: boolean;
  changed?: boolean;
  expired?: boolean;
  check?: string;
  waits: boolean;
  new: boolean;
}

export interface ManageExample {
  label: string;
  before: Decision;
  after: Decision;
}

export interface ManageForcedGit {
  setting: string;
  title: string;
  about: string;
  forbidden?: string;
}

export interface ManageImpact {
  summary: string;
  considered: number;
  changed: number;
  shifts: ManageShift[] | null;
}

export interface ManageOffer {
  label: string;
  rule: PolicyRule;
  except?: string;
}

export interface ManageOverview {
  preset: string;
  mode: Mode;
  unmatched: PolicyUnmatched;
  rules: ManageRule[] | null;
  removed: ManageRule[] | null;
  problems: string[] | null;
}

export interface ManagePart {
  span: ActionSpan;
  text: string;
  what: string;
  via?: string;
  decision: Decision;
  rules: string[] | null;
  saved?: string;
  reason?: string;
  instead?: string;
}

export interface ManagePreset {
  id: string;
  title: string;
  about: string;
  unmatched: PolicyUnmatched;
  push_limits: PolicyLimits;
  minutes?: number;
  current: boolean;
  forbidden?: string;
  gained: PolicyRule[] | null;
  lost: PolicyRule[] | null;
  examples: ManageExample[] | null;
}

export interface ManageReview {
  id: string;
  entries: ManageEntry[] | null;
  untrusted: string[] | null;
  trusted: boolean;
}

export interface ManageRule {
  id: string;
  kind: Kind;
  match?: string;
  match_type: string;
  decision: Decision;
  source?: string;
  reason?: string;
  instead?: string;
  expires?: string;
  exclusions?: string[] | null;
  exceptions?: PolicyException[] | null;
  repository?: string;
  person_only?: boolean;
  limits?: PolicyLimits;
  title: DescribePhrase;
  group: string;
  warning?: string;
  overridden_by: PolicyRule[] | null;
  hits: number;
  editable: boolean;
  changed?: boolean;
  expired?: boolean;
}

export interface ManageSample {
  text: string;
  matches: boolean;
  decision: Decision;
}

export interface ManageSaved {
  id: string;
  decision: Decision;
  kind: Kind;
  scope: PolicyScope;
  scopes?: PolicyScope[] | null;
  rules?: string[] | null;
  repository?: string;
  lifetime: Lifetime;
  session?: string;
  created: string;
  expires?: string;
  reason?: string;
  offer: PolicyOffer;
  dormant?: boolean;
}

export interface ManageSavedEdit {
  scope?: string;
  lifetime?: Lifetime;
  seconds?: number;
  everywhere?: boolean;
  reason?: string;
}

export interface ManageShift {
  before: Decision;
  after: Decision;
  calls: number;
  examples: string[] | null;
}

export interface ManageSuggestion {
  id: string;
  title: string;
  example: string;
  approvals: number;
  last: string;
  repository?: string;
  rules: ManageRule[] | null;
  saved: PolicySaved[] | null;
}

export interface ManageTrial {
  kind?: Kind;
  text: string;
  powershell?: boolean;
  dir?: string;
  profile?: string;
}

export interface ManageUnblock {
  id: string;
  changes: string[] | null;
  withheld?: string;
}

export interface MemberInvitation {
  source: string;
  key: string;
  member: string;
  token: string;
}

export interface MemberSourceStatus {
  id: string;
  origin: string;
  organization: string;
  member: string;
  standing: string;
  key?: string;
  issued?: string;
  checked?: string;
  problem?: string;
}

export interface MemberStatus {
  sources: MemberSourceStatus[] | null;
  terms: OrgTerm[] | null;
  collectors: AuditCollector[] | null;
}

export type Mode = 'rules' | 'auto' | 'yolo' | 'off';

export interface OrgGrants {
  allow: boolean;
  kinds: Kind[] | null;
  max_minutes: number;
  allow_persistent: boolean;
  lifetimes: Lifetime[] | null;
  scopes: string[] | null;
  deny: string[] | null;
}

export interface OrgTerm {
  topic: string;
  text: string;
}

export interface PolicyBlock {
  rule?: string;
  source?: string;
  saved?: string;
  kind: Kind;
  match?: string;
  effect?: string;
  repository?: string;
  call?: string;
}

export interface PolicyException {
  match: string;
  literal?: boolean;
  effect?: string;
  repository?: string;
  expires?: string;
}

export interface PolicyLimits {
  scope?: string;
  minutes?: number;
  never?: boolean;
}

export interface PolicyNeed {
  kind: Kind;
  span: ActionSpan;
  what: string;
  reason: string;
  repository?: string;
  rules?: string[] | null;
  person_only?: boolean;
  scopes: PolicyScope[] | null;
  general: string;
  start: string;
  limits?: PolicyLimits;
  suggested?: PolicyRule | null;
}

export interface PolicyOffer {
  scopes: PolicyScope[] | null;
  start: string;
  lifetimes: Lifetime[] | null;
  max_minutes?: number;
  withheld?: string[] | null;
  can_save_deny: boolean;
  deny: PolicyScope;
}

export interface PolicyRule {
  id: string;
  kind: Kind;
  match?: string;
  match_type: string;
  decision: Decision;
  source?: string;
  reason?: string;
  instead?: string;
  expires?: string;
  exclusions?: string[] | null;
  exceptions?: PolicyException[] | null;
  repository?: string;
  person_only?: boolean;
  limits?: PolicyLimits;
}

export interface PolicySaved {
  id: string;
  decision: Decision;
  kind: Kind;
  scope: PolicyScope;
  scopes?: PolicyScope[] | null;
  rules?: string[] | null;
  repository?: string;
  lifetime: Lifetime;
  session?: string;
  created: string;
  expires?: string;
  reason?: string;
}

export interface PolicyScope {
  name: string;
  key: string;
  label: string;
}

export interface PolicyUnmatched {
  read?: Fallback;
  write?: Fallback;
  edit?: Fallback;
  bash?: Fallback;
  fetch?: Fallback;
  mcp?: Fallback;
  other?: Fallback;
}

export interface Progress {
  done: number;
  total: number;
}

export interface Receipt {
  id: string;
  text: string;
}

export interface ReplayExample {
  id: string;
  agent: string;
  time: string;
  dir: string;
  tool: string;
  text: string;
}

export interface ReplayReport {
  sessions: number;
  calls: number;
  malformed: number;
  results: ReplayResult[] | null;
  skipped: ReplaySkipped[] | null;
  skipped_count: number;
}

export interface ReplayResult {
  id: string;
  allowed: number;
  asked: number;
  denied: number;
  forced_git: number;
  worst: ReplayStop[] | null;
  suggestions: ReplaySuggestion[] | null;
}

export interface ReplaySkipped {
  id: string;
  why: string;
}

export interface ReplayStop {
  id: string;
  rule: string;
  decision: Decision;
  reason: string;
  count: number;
  examples: ReplayExample[] | null;
}

export interface ReplaySuggestion {
  id: string;
  rules: PolicyRule[] | null;
  removes: number;
}

export interface Repository {
  id: string;
  dir: string;
  worktrees: ManageReview[] | null;
  limited: boolean;
  problem: string;
}

export interface Restored {
  summary: string;
  details: string[] | null;
  failed: boolean;
  undo: string;
}

export interface Reveal {
  key: string;
  mend: string;
  message: string;
  failed: boolean;
}

export interface RewindPreview {
  snapshot: UndoSnapshot;
  files: UndoFileChange[] | null;
  git: string[] | null;
  left_out: UndoOmission[] | null;
  notes: string[] | null;
  fingerprint: string;
  more: number;
  more_left_out: number;
}

export interface Row {
  id: string;
  time: string;
  seq?: number;
  agent: string;
  session?: string;
  repository?: string;
  dir?: string;
  tool: string;
  kind: Kind;
  text: string;
  shell?: string;
  decision: Decision;
  by: string;
  reason?: string;
  mode?: Mode;
  rules?: string[] | null;
  undo?: string;
  ask?: SpoolAsk | null;
  blocks?: PolicyBlock[] | null;
  kept: string;
  titles: string[] | null;
}

export interface Rows {
  rows: Row[] | null;
  next: number;
}

export interface RulePreview {
  sentence: string;
  samples: ManageSample[] | null;
  warning?: string;
  overridden_by: PolicyRule[] | null;
  offers: ManageOffer[] | null;
  notes: string[] | null;
  problem: string;
  fix: ManageOffer | null;
}

export interface SandboxState {
  available: boolean;
  name: string;
  detail: string;
}

export interface ScopeRow {
  names: string[] | null;
}

export interface Sessions {
  sessions: UndoSession[] | null;
  problem: string;
}

export interface SetupAgent {
  id: string;
  name: string;
  detected: boolean;
  program?: string;
  installed: boolean;
  managed: boolean;
  offer?: string;
  prompts_ended: boolean;
  untested: boolean;
}

export interface SetupChange {
  id: string;
  agent: string;
  action: string;
  diff: string;
  backup?: string;
}

export interface SetupPlan {
  agents: string[] | null;
  changes: SetupChange[] | null;
  notes: string[] | null;
  problems: string[] | null;
}

export interface SpoolAsk {
  needs: PolicyNeed[] | null;
  words?: string;
  waited_ms: number;
  check?: SpoolCheck | null;
  supervisor?: string;
  lifetime?: Lifetime;
  at_prompt?: boolean;
  call?: string;
}

export interface SpoolCheck {
  allowed: boolean;
  reason: string;
  model?: string;
  ms: number;
  input_tokens: number;
  output_tokens: number;
  cached?: boolean;
}

export interface Starter {
  entries: ManageEntry[] | null;
  left: ManageEntry[] | null;
  impact: ManageImpact;
}

export interface Status {
  mode: Mode;
  modes: Mode[] | null;
  notifications: boolean;
  agents: SetupAgent[] | null;
  unprotected: string;
  outages: DoctorOutage[] | null;
  problems: string[] | null;
  notices: string[] | null;
  receipt: Receipt | null;
  first_start: boolean;
}

export interface StoreAuditConfig {
  endpoint: string;
}

export interface StoreCheckerConfig {
  endpoint: string;
  model: string;
  timeout_seconds: number;
}

export interface StoreConfig {
  approvals: Mode;
  supervisor_hold_seconds: number;
  notifications: boolean;
  checker: StoreCheckerConfig;
  undo: StoreUndoConfig;
  audit: StoreAuditConfig;
}

export interface StoreUndoConfig {
  max_megabytes: number;
}

export interface TmuxPane {
  id: string;
  socket: string;
}

export interface Tried {
  decision: Decision;
  reason?: string;
  mode: Mode;
  preset: string;
  parts: ManagePart[] | null;
  consequences: string[] | null;
  dir: string;
  agent?: string;
  others: ManageDifference[] | null;
  segments: InboxSegment[] | null;
  titles: string[] | null;
}

export interface UndoChanges {
  snapshot: UndoSnapshot;
  files: UndoFileChange[] | null;
  more: number;
  git: string[] | null;
  left_out: UndoOmission[] | null;
}

export interface UndoFileChange {
  path: string;
  status: string;
  diff?: string;
  note?: string;
}

export interface UndoOmission {
  path: string;
  reason: string;
}

export interface UndoSession {
  id: string;
  agent: string;
  name: string;
  worktree: string;
  branch: string;
  task: string;
  active: string;
  turns: UndoTurn[] | null;
}

export interface UndoSnapshot {
  id: string;
  kind: string;
  time: string;
  expires: string;
  agent: string;
  session: string;
  turn: string;
  repository: string;
  branch: string;
  command: string;
  title: string;
  paths: string[] | null;
  files: number;
  bytes: number;
  others: number;
  incomplete: boolean;
  restored: boolean;
  pending: boolean;
}

export interface UndoTurn {
  id: string;
  kind: string;
  time: string;
  expires: string;
  agent: string;
  session: string;
  turn: string;
  repository: string;
  branch: string;
  command: string;
  title: string;
  paths: string[] | null;
  files: number;
  bytes: number;
  others: number;
  incomplete: boolean;
  restored: boolean;
  pending: boolean;
  calls: UndoSnapshot[] | null;
}
