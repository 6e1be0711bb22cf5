// Package system knows the programs that act on the machine as a whole: its disks, services,
// processes, packages and credential stores, and the agents and Sayso that run on it.
package system

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// Tools manage disks, services, the network and accounts.
var Tools = []program.Entry{
	{Names: "mkfs mkfs.* mkdosfs mke2fs mkswap mkntfs newfs newfs_apfs newfs_hfs", Handler: formatDisk},
	{Names: "blkdiscard lvremove vgremove pvremove lvreduce pvcreate nwipe ntfsresize", Harms: action.ChangesDisks},
	{
		Names: "wipefs", Flags: "a,all o,offset= n,no-act,dry-run",
		Rows: []program.Row{{When: "--all|offset", Harms: action.ChangesDisks}},
	},
	{Names: "fdisk sfdisk gdisk sgdisk cfdisk parted", Flags: "l,list p,print d,dump", Handler: formatDisk, Rows: []program.Row{
		{When: "--list"},
		{When: "--print"},
		{When: "... print !-s"},
	}},
	{Names: "cryptsetup mdadm nvme hdparm", Rows: []program.Row{
		{When: "luksFormat|luksErase|erase|luksKillSlot|format|sanitize", Harms: action.ChangesDisks},
		{When: "--zero-superblock|create|security-erase", Harms: action.ChangesDisks},
	}},
	{Names: "fastboot", Rows: []program.Row{
		{When: "erase*|format*|flash*", Harms: action.ChangesDisks},
		{When: "-w", Harms: action.ChangesDisks},
	}},
	{Names: "zfs zpool btrfs", Flags: "n,dry-run", Rows: []program.Row{
		{When: "... destroy|rollback|delete|labelclear", Harms: action.ChangesDisks},
	}},
	{Names: "shutdown", Flags: "c h", Harms: action.ShutsDown, Rows: []program.Row{{When: "-c"}}},
	{Names: "reboot halt poweroff", Harms: action.ShutsDown},
	{Names: "init telinit", Rows: []program.Row{{When: "0|1|6", Harms: action.ShutsDown}}},
	{Names: "systemctl", Flags: "H,host= M,machine= s,signal= t,type= p,property=", Operands: program.Ignored, Rows: []program.Row{
		{When: "stop|kill|disable|mask|restart ... *sayso*", Harms: action.ControlsSayso},
		{When: "poweroff|reboot|halt|kexec|suspend|hibernate|rescue|emergency|isolate|soft-reboot", Harms: action.ShutsDown},
		{When: "stop|disable|mask ... " + vitalServices, Harms: action.ShutsDown},
		{When: "status|show|cat|is-*|list-*", Traits: action.ReadOnly},
	}},
	{Names: "service", Rows: []program.Row{{When: vitalServices + " stop", Harms: action.ShutsDown}}},
	{Names: "loginctl", Rows: []program.Row{{When: "terminate-*|kill-*", Harms: action.KillsBroadly}}},
	{Names: "journalctl", Traits: action.ReadOnly, Rows: []program.Row{
		{When: "--vacuum-time|vacuum-size|vacuum-files|rotate|flush|setup-keys|cursor-file"},
	}},
	{
		Names: "crontab", Flags: "u= l", Harms: action.ChangesSchedule, Operands: program.Ignored,
		Rows: []program.Row{{When: "-l !-r !-e", Traits: action.ReadOnly}},
	},
	{Names: "at batch", Flags: "f< l c", Harms: action.ChangesSchedule, Operands: program.Ignored, Rows: []program.Row{
		{When: "-l", Traits: action.ReadOnly},
		{When: "-c", Traits: action.ReadOnly},
	}},
	{Names: "iptables ip6tables", Flags: "F,flush P,policy=", Rows: []program.Row{
		{When: "--flush", Harms: action.ShutsDown},
		{When: "... DROP --policy", Harms: action.ShutsDown},
		{When: "-L|S|list|list-rules !-Z|zero", Traits: action.ReadOnly},
	}},
	{Names: "nft ufw", Rows: []program.Row{{When: "flush|reset|disable", Harms: action.ShutsDown}}},
	{Names: "ip", Flags: "o,oneline br,brief j,json 4 6 c,color s", Style: cmdline.OneDash, Rows: []program.Row{
		{When: "l|link set ... down", Harms: action.ShutsDown},
		{When: "* flush", Harms: action.ShutsDown},
		{When: "r|route del|delete default", Harms: action.ShutsDown},
		{When: "a|addr|address|l|link|r|route $", Traits: action.ReadOnly},
		{When: "a|addr|address|l|link|r|route show|list|get", Traits: action.ReadOnly},
	}},
	{Names: "ifconfig nmcli", Rows: []program.Row{
		{When: "... down|off", Harms: action.ShutsDown},
		{When: "-s|show-secrets", Harms: action.PrintsCredentials},
		{When: "$", Traits: action.ReadOnly},
	}},
	{Names: "ss", Traits: action.ReadOnly, Rows: []program.Row{{When: "-K|kill|D|diag"}}},
	{Names: "getent", Traits: action.ReadOnly, Rows: []program.Row{{When: "shadow|gshadow", Harms: action.PrintsCredentials}}},
	{Names: "dscl sysadminctl", Style: cmdline.OneDash, Rows: []program.Row{
		{When: "-delete|passwd|deleteUser|resetPasswordFor", Harms: action.ChangesCredentials},
	}},
	{Names: "usermod", Flags: "p,password= L,lock", Rows: []program.Row{{When: "--password|lock", Harms: action.ChangesCredentials}}},
	{Names: "userdel deluser passwd chpasswd visudo", Harms: action.ChangesCredentials},
}

const vitalServices = "ssh|sshd|ssh.*|sshd.*|networking*|NetworkManager*|systemd-networkd*|dbus*|gdm*|display-manager*"

// formatDisk leaves a file system in an image file alone, which is a build product.
func formatDisk(c *program.Call) {
	mayBeDisk := func(name word.Word) bool { return name.ContainsAny("/"+action.Hole) && c.Disk().Place(name) == 0 }
	if slices.ContainsFunc(c.Operands, mayBeDisk) {
		c.Harm(action.ChangesDisks)
	}
}
