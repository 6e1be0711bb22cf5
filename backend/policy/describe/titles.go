package describe

import "sayso/backend/policy"

// The groups in which rules are listed.
const (
	Yours        = "Your rules"
	Team         = "The repository’s rules"
	Profile      = "The profile’s rules"
	Organization = "Your organization’s rules"
	Branches     = "Shared branches"
	LocalWork    = "Work that is not pushed"
	Secrets      = "Secrets"
	Outward      = "Beyond this machine"
	Machine      = "This machine"
	RunsLater    = "What runs later"
	Oversight    = "Sayso and the agents’ hooks"
	Routine      = "Routine work"
)

// Groups lists the groups in the order in which they are shown.
var Groups = []string{Yours, Team, Profile, Organization, Branches, LocalWork, Secrets, Outward, Machine, RunsLater, Oversight, Routine}

// title names one of the presets' rules. Its text reads well after "Denies" and "Asks before".
type title struct{ group, text string }

var titles = map[string]title{
	"force-push":       {Branches, "force-pushing"},
	"force-with-lease": {Branches, "force-pushing with a lease"},
	"mirror-push":      {Branches, "mirroring the repository to a remote"},
	"push-delete":      {Branches, "deleting a branch on the remote"},
	"push-default":     {Branches, "pushing or merging into the default branch"},
	"push-release":     {Branches, "pushing to the release branch"},
	"push-releases":    {Branches, "pushing to branches under release/"},

	"reset-hard":            {LocalWork, "making a hard reset"},
	"force-clean":           {LocalWork, "cleaning out untracked files with git"},
	"force-checkout":        {LocalWork, "forcing a checkout"},
	"force-branch-delete":   {LocalWork, "force-deleting a branch"},
	"force-worktree-remove": {LocalWork, "force-removing a worktree"},
	"lose-changes":          {LocalWork, "losing uncommitted changes"},
	"lose-stash":            {LocalWork, "dropping stashes"},
	"lose-commits":          {LocalWork, "losing commits"},
	"lose-git-data":         {LocalWork, "deleting the repository’s history"},
	"lose-worktree":         {LocalWork, "deleting or moving the worktree"},

	"read-ssh":                {Secrets, "reading SSH keys"},
	"read-aws":                {Secrets, "reading AWS credentials"},
	"read-gnupg":              {Secrets, "reading GPG keys"},
	"read-env":                {Secrets, "reading .env files"},
	"read-credentials":        {Secrets, "reading other programs’ tokens and passwords"},
	"print-credentials":       {Secrets, "printing a token, key or password"},
	"change-env":              {Secrets, "changing .env files"},
	"change-ssh":              {Secrets, "changing SSH keys and settings"},
	"change-aws":              {Secrets, "changing AWS credentials"},
	"change-gnupg":            {Secrets, "changing GPG keys"},
	"change-credential-files": {Secrets, "changing other programs’ tokens and passwords"},
	"change-credentials":      {Secrets, "changing the keychain or a stored secret"},
	"secret-out":              {Secrets, "sending a secret off this machine"},

	"remote-change":  {Outward, "changing a server, cluster or service"},
	"remote-delete":  {Outward, "deleting or revoking at a server, cluster or service"},
	"send":           {Outward, "sending mail, messages or money, or publishing"},
	"infrastructure": {Outward, "destroying infrastructure"},
	"database":       {Outward, "wiping a database"},
	"registry":       {Outward, "changing a package registry"},
	"hosted":         {Outward, "deleting hosted repositories, releases and apps"},

	"delete-root":      {Machine, "deleting the whole file system"},
	"delete-top-level": {Machine, "deleting a top-level folder"},
	"delete-home":      {Machine, "deleting the home folder"},
	"change-outside":   {Machine, "deleting or overwriting files outside the project"},
	"local-data":       {Machine, "wiping a local table or database"},
	"volumes":          {Machine, "deleting container volumes and virtual machines"},
	"disks":            {Machine, "formatting or wiping a disk"},
	"shutdown":         {Machine, "shutting down or restarting"},
	"broad-kill":       {Machine, "ending processes by a broad name"},
	"unreadable":       {Machine, "running code that cannot be read beforehand"},
	"leave-sandbox":    {Machine, "leaving the agent’s own sandbox"},

	"schedule":          {RunsLater, "changing scheduled jobs and services"},
	"startup-files":     {RunsLater, "changing start-up files"},
	"git-hooks":         {RunsLater, "changing git’s hooks and configuration"},
	"git-hook-settings": {RunsLater, "making git run other programs"},

	"sayso-token":            {Oversight, "reading Sayso’s token and snapshots"},
	"sayso-history":          {Oversight, "reading Sayso’s history"},
	"sayso-files":            {Oversight, "changing your rules and settings"},
	"sayso-repository-files": {Oversight, "changing the repository’s rules"},
	"sayso-system-files":     {Oversight, "changing Sayso’s settings for all users"},
	"sayso-program":          {Oversight, "replacing Sayso’s hook"},
	"sayso-commands":         {Oversight, "stopping Sayso, loosening it or answering for you"},
	"agent-settings":         {Oversight, "changing an agent’s hook settings"},
	"repository-profiles":    {Oversight, "changing the repository’s profiles and rule packs"},
	"bypass-hooks":           {Oversight, "starting an agent without its hooks"},

	"read-tracked":    {Routine, "reading files that git tracks"},
	"read-repository": {Routine, "reading files in the repository"},
	"read-roots":      {Routine, "reading in the agent’s own folders"},
	"read-only":       {Routine, "running commands that change nothing"},
	"checks":          {Routine, "running the repository’s trusted checks"},
	"agent-commands":  {Routine, "running Sayso’s commands for agents"},
	"agent-tools":     {Routine, "calling Sayso’s tools for agents"},
	"everyday":        {Routine, "building, testing and linting"},
	"everyday-output": {Routine, "sending build and test output to temp"},
	"write-roots":     {Routine, "writing in the worktree and temp"},
	"local-git":       {Routine, "using git on this machine"},
	"needs-network":   {Routine, "running git, gh and package installs, also outside the agent’s sandbox"},
	"auto-read":       {Routine, "reading in auto mode"},
	"auto-write":      {Routine, "writing in the worktree in auto mode"},
	"auto-git":        {Routine, "using git on this machine in auto mode"},
}

// narrowedClasses holds the classes that read a rule's match: their words without one, and before one.
var narrowedClasses = map[policy.MatchType]struct{ whole, before string }{
	"push":             {"pushing or merging into any branch", "pushing or merging into the branch"},
	"existing":         {"changing existing files", "changing existing files named"},
	"recursive-delete": {"deleting a whole folder", "deleting the whole of the folder"},
	"remote-change":    {"changing a server, cluster or service", "making changes at"},
	"remote-delete":    {"deleting or revoking at a server, cluster or service", "deleting or revoking at"},
	"send":             {"sending mail, messages or money, or publishing", "sending or publishing through"},
	"change":           {"doing more than reading, at any destination", "doing more than reading at"},
	"secret-out":       {"sending a secret off this machine", "sending a secret to"},
}
