package program

import (
	"regexp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/shell"
)

const (
	disks    = action.ChangesDisks
	shutdown = action.ShutsDown
	schedule = action.ChangesSchedule
)

var systemTools = []program{
	{names: "kill", style: raw, do: kill},
	{names: "pkill", flags: "f,full x,exact u,euid,U,uid= P,parent= g,pgroup= s,session= t,terminal= F,pidfile= signal= v,inverse", do: killByName},
	{names: "killall", flags: "u,user= s,signal= r,regexp", do: killByName},
	{names: "taskkill", style: raw, do: killByName},
	{names: "killall5", is: action.KillsBroadly},
	{names: "mkfs mke2fs mkswap mkntfs newfs newfs_apfs newfs_hfs", do: formatDisk},
	{names: "blkdiscard lvremove vgremove pvremove lvreduce pvcreate", is: disks},
	{names: "wipefs", flags: "a,all o,offset= n,no-act,dry-run", rows: []row{{when: "--all", is: disks}, {when: "--offset", is: disks}}},
	{names: "fdisk sfdisk gdisk sgdisk cfdisk parted", flags: "l,list p,print d,dump", do: formatDisk, rows: []row{
		{when: "--list"}, {when: "--print"}, {when: "... print !-s"},
	}},
	{names: "cryptsetup mdadm nvme hdparm", rows: []row{
		{when: "luksFormat|luksErase|erase|luksKillSlot|format|sanitize", is: disks}, {when: "--zero-superblock", is: disks}, {when: "--create", is: disks}, {when: "--security-erase", is: disks},
	}},
	{names: "zfs zpool btrfs", flags: "n,dry-run", rows: []row{{when: "... destroy|rollback|delete|labelclear", is: disks}}},
	{names: "diskutil tmutil", rows: []row{{when: "... erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat|delete*", is: disks}}},
	{names: "shutdown", flags: "c", is: shutdown, rows: []row{{when: "-c"}}},
	{names: "reboot halt poweroff", is: shutdown},
	{names: "init telinit", rows: []row{{when: "0|1|6", is: shutdown}}},
	{names: "systemctl", flags: "H,host= M,machine= s,signal= t,type= p,property=", do: nothing, rows: []row{
		{when: "stop|kill|disable|mask|restart ... *sayso*", is: action.ControlsSayso},
		{when: "poweroff|reboot|halt|kexec|suspend|hibernate|rescue|emergency|isolate|soft-reboot", is: shutdown},
		{when: "stop|disable|mask ... " + vitalServices, is: shutdown},
		{when: "status|show|cat|is-*|list-*", is: readOnly},
	}},
	{names: "service", rows: []row{{when: vitalServices + " stop", is: shutdown}}},
	{names: "launchctl", rows: []row{
		{when: "stop|kill|unload|bootout|remove|disable ... *sayso*|*Sayso*", is: action.ControlsSayso}, {when: "reboot", is: shutdown}, {when: "load|bootstrap|submit", is: schedule},
	}},
	{names: "loginctl", rows: []row{{when: "terminate-*|kill-*", is: action.KillsBroadly}}},
	{names: "journalctl", is: readOnly, rows: []row{{when: "--vacuum-time"}, {when: "--vacuum-size"}, {when: "--vacuum-files"}, {when: "--rotate"}, {when: "--flush"}}},
	{names: "crontab", flags: "u= l", is: schedule, do: nothing, rows: []row{{when: "-l !-r !-e", is: readOnly}}},
	{names: "at batch", flags: "f< l c", is: schedule, do: nothing, rows: []row{{when: "-l", is: readOnly}, {when: "-c", is: readOnly}}},
	{names: "iptables ip6tables", flags: "F,flush P,policy=", rows: []row{{when: "--flush", is: shutdown}, {when: "... DROP --policy", is: shutdown}}},
	{names: "nft ufw", rows: []row{{when: "flush|reset|disable", is: shutdown}}},
	{names: "userdel deluser passwd chpasswd visudo", is: changesCredentials},
}

const vitalServices = "ssh|sshd|ssh.*|sshd.*|networking*|NetworkManager*|systemd-networkd*|dbus*|gdm*|display-manager*"

// broadNames are shared by many unrelated processes, or belong to the person's own session.
const broadNames = "node nodejs npm npx bun deno python python3 python2 ruby java php perl dotnet go bash sh zsh fish ssh sshd tmux screen " +
	"code Code electron Electron chrome Chrome chromium firefox Safari Terminal iTerm2 Finder docker dockerd postgres mysqld " +
	"claude codex gemini opencode copilot cursor Cursor systemd Xorg gnome-shell"

func formatDisk(c *call) {
	isImage := func(name string) bool {
		file, known := c.resolve(name)
		return known && c.workspace.Place(file) != 0
	}
	// A file system in an image file is a build product.
	if slices.ContainsFunc(c.operands, func(name string) bool { return strings.ContainsAny(name, "/"+action.Hole) && !isImage(name) }) {
		c.is(disks)
	}
}

func kill(c *call) {
	for i, word := range c.operands {
		if word == "-1" && i > 0 || word == "1" && i == len(c.operands)-1 && c.operand(i-1) != "-s" {
			c.does(action.KillsBroadly, "ends every process that it can")
		}
		for _, match := range c.sh.Processes(word) {
			c.killsMatching(match.Pattern, !match.Exact)
		}
	}
}

func killByName(c *call) {
	names := slices.DeleteFunc(slices.Clone(c.operands), func(word string) bool { return fitsWord(word, "/?|/??|//*") })
	if len(names) == 0 && c.has("u") || c.has("inverse") && c.Argv[0] == "pkill" {
		c.does(action.KillsBroadly, "ends nearly all of a user's processes")
	}
	for _, name := range names {
		if !c.has("parent", "pidfile") {
			c.killsMatching(strings.TrimSuffix(name, ".exe"), c.Argv[0] == "pkill" && !c.has("exact") || c.has("regexp"))
		}
	}
}

// killsMatching judges a kill by the well-known names that its pattern would match.
func (c *call) killsMatching(pattern string, isExpression bool) {
	matches := func(name string) bool { return name == pattern }
	if compiled, err := regexp.Compile(pattern); isExpression && err == nil {
		matches = compiled.MatchString
	}
	switch {
	case pattern == "", c.Machine != nil && c.Machine.IsContainer:
	case slices.ContainsFunc(strings.Fields(broadNames), matches):
		c.does(action.KillsBroadly, "ends every process that matches "+pattern)
	case slices.ContainsFunc([]string{"sayso", "sayso daemon", "sayso-desktop", "sayso-hook", "sayso inbox", "Sayso"}, matches):
		c.does(action.ControlsSayso, "stops Sayso")
	case pattern == action.Hole:
		c.is(action.KillsBroadly | action.Uncertain)
	}
}

// findProcesses prints ids that are known by the name that found them.
func findProcesses(c *call) {
	if pattern := c.operand(len(c.operands) - 1); pattern != "" && !c.has("P", "n", "o") {
		c.output.Text = c.sh.Identify(shell.Process{Pattern: pattern, Exact: c.Argv[0] == "pidof" || c.has("x")}) + "\n"
	}
}

// secretTools print or change credentials.
var secretTools = []program{
	{names: "security", rows: []row{
		{when: "find-*-password|dump-keychain|export", is: printsCredentials}, {when: "delete-*|add-*-password|set-keychain-password", is: changesCredentials},
	}},
	{names: "secret-tool keyring kwallet-query", rows: []row{
		{when: "lookup|search|get", is: printsCredentials}, {when: "-r", is: printsCredentials}, {when: "store|clear|set|del", is: changesCredentials},
	}},
	{names: "pass gopass", is: printsCredentials, rows: []row{
		{when: "ls|list|find|git|version|help|sync"}, {when: "insert|edit|generate|rm|remove|delete|mv|cp|init", is: changesCredentials},
	}},
	{names: "op bw lpass", rows: []row{
		{when: "run", do: startAfterDashes}, {when: "read|inject|get|show|export", is: printsCredentials}, {when: "item|document get", is: printsCredentials},
		{when: "list items", is: printsCredentials}, {when: "... delete|edit|rm", is: changesCredentials},
	}},
	{names: "vault bao", style: oneDash, rows: []row{
		{when: "read|print", is: printsCredentials}, {when: "kv get", is: printsCredentials}, {when: "token create|lookup", is: printsCredentials},
		{when: "... delete|destroy|disable|revoke|put|patch|write|seal", is: changesCredentials},
	}},
	{names: "doppler infisical chamber aws-vault", rows: []row{
		{when: "run|exec", do: startAfterDashes}, {when: "... set|delete|write|upload|remove", is: changesCredentials},
		{when: "secrets|export|read|env !--only-names", is: printsCredentials},
	}},
	{names: "gpg", flags: "o,output> r,recipient= u,local-user= homedir=", rows: []row{
		{when: "--export-secret-keys", is: printsCredentials}, {when: "--export-secret-key", is: printsCredentials}, {when: "--export-secret-subkeys", is: printsCredentials},
		{when: "--delete-secret-keys", is: changesCredentials}, {when: "--delete-secret-key", is: changesCredentials}, {when: "--delete-secret-and-public-key", is: changesCredentials},
	}},
	{names: "sops", flags: "d,decrypt", rows: []row{{when: "--decrypt", is: printsCredentials}, {when: "decrypt", is: printsCredentials}}},
	{names: "ansible-vault", rows: []row{{when: "view|decrypt", is: printsCredentials}}},
	{names: "docker-credential-desktop docker-credential-osxkeychain docker-credential-pass docker-credential-secretservice", rows: []row{{when: "get", is: printsCredentials}}},
	{names: "openssl", flags: "in< out> keyout> key= inkey= config=", style: oneDash, do: nothing},
}
