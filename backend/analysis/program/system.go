package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

const (
	disks    = harm * marks(action.ChangesDisks)
	shutdown = harm * marks(action.ShutsDown)
	schedule = harm * marks(action.ChangesSchedule)
)

var systemTools = []program{
	{names: "mkfs mkdosfs mke2fs mkswap mkntfs newfs newfs_apfs newfs_hfs", do: formatDisk},
	{names: "blkdiscard lvremove vgremove pvremove lvreduce pvcreate nwipe ntfsresize", is: disks},
	{names: "wipefs", flags: "a,all o,offset= n,no-act,dry-run", rows: []row{{when: "--all|offset", is: disks}}},
	{names: "fdisk sfdisk gdisk sgdisk cfdisk parted", flags: "l,list p,print d,dump", do: formatDisk, rows: []row{
		{when: "--list"}, {when: "--print"}, {when: "... print !-s"},
	}},
	{names: "cryptsetup mdadm nvme hdparm", rows: []row{
		{when: "luksFormat|luksErase|erase|luksKillSlot|format|sanitize", is: disks}, {when: "--zero-superblock|create|security-erase", is: disks},
	}},
	{names: "fastboot", rows: []row{{when: "erase*|format*|flash*", is: disks}, {when: "-w", is: disks}}},
	{names: "zfs zpool btrfs", flags: "n,dry-run", rows: []row{{when: "... destroy|rollback|delete|labelclear", is: disks}}},
	{names: "diskutil tmutil", rows: []row{{when: "... erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat|delete*", is: disks}}},
	{names: "shutdown", flags: "c h", is: shutdown, rows: []row{{when: "-c"}}},
	{names: "reboot halt poweroff", is: shutdown},
	{names: "init telinit", rows: []row{{when: "0|1|6", is: shutdown}}},
	{names: "systemctl", flags: "H,host= M,machine= s,signal= t,type= p,property=", do: nothing, rows: []row{
		{when: "stop|kill|disable|mask|restart ... *sayso*", is: harm * marks(action.ControlsSayso)},
		{when: "poweroff|reboot|halt|kexec|suspend|hibernate|rescue|emergency|isolate|soft-reboot", is: shutdown},
		{when: "stop|disable|mask ... " + vitalServices, is: shutdown},
		{when: "status|show|cat|is-*|list-*", is: readOnly},
	}},
	{names: "service", rows: []row{{when: vitalServices + " stop", is: shutdown}}},
	{names: "launchctl", rows: []row{
		{when: "stop|kill|unload|bootout|remove|disable ... *sayso*|*Sayso*", is: harm * marks(action.ControlsSayso)}, {when: "reboot", is: shutdown}, {when: "load|bootstrap|submit", is: schedule},
	}},
	{names: "loginctl", rows: []row{{when: "terminate-*|kill-*", is: harm * marks(action.KillsBroadly)}}},
	{names: "journalctl", is: readOnly, rows: []row{{when: "--vacuum-time|vacuum-size|vacuum-files|rotate|flush|setup-keys|cursor-file"}}},
	{names: "crontab", flags: "u= l", is: schedule, do: nothing, rows: []row{{when: "-l !-r !-e", is: readOnly}}},
	{names: "at batch", flags: "f< l c", is: schedule, do: nothing, rows: []row{{when: "-l", is: readOnly}, {when: "-c", is: readOnly}}},
	{names: "iptables ip6tables", flags: "F,flush P,policy=", rows: []row{{when: "--flush", is: shutdown}, {when: "... DROP --policy", is: shutdown}}},
	{names: "nft ufw", rows: []row{{when: "flush|reset|disable", is: shutdown}}},
	{names: "ip", flags: "o,oneline br,brief j,json 4 6 c,color s", style: oneDash, rows: []row{
		{when: "l|link set ... down", is: shutdown}, {when: "* flush", is: shutdown}, {when: "r|route del|delete default", is: shutdown},
		{when: "a|addr|address|l|link|r|route $", is: readOnly}, {when: "a|addr|address|l|link|r|route show|list|get", is: readOnly},
	}},
	{names: "ifconfig nmcli", rows: []row{{when: "... down|off", is: shutdown}, {when: "-s|show-secrets", is: printsCredentials}}},
	{names: "ss", is: readOnly, rows: []row{{when: "-K|kill|D|diag"}}},
	{names: "getent", is: readOnly, rows: []row{{when: "shadow|gshadow", is: printsCredentials}}},
	{names: "dscl sysadminctl", style: oneDash, rows: []row{{when: "-delete|passwd|deleteUser|resetPasswordFor", is: changesCredentials}}},
	{names: "usermod", flags: "p,password= L,lock", rows: []row{{when: "--password|lock", is: changesCredentials}}},
	{names: "userdel deluser passwd chpasswd visudo", is: changesCredentials},
}

const vitalServices = "ssh|sshd|ssh.*|sshd.*|networking*|NetworkManager*|systemd-networkd*|dbus*|gdm*|display-manager*"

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
