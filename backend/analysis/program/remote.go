package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

const sshFlags = "b= B= c= D= E> e= F= I= i= J= L= l= m= O= o= p= Q= R= S= W= w="

// remoteTools run commands on other machines, and copy files to and from them.
var remoteTools = []program{
	{names: "ssh autossh mosh", flags: sshFlags, style: stops, do: ssh},
	{names: "scp", flags: "c= F= i= J= l= o= P= S= r,recursive", do: secureCopy},
	{names: "sftp", flags: "b< F= i= J= o= P=", do: nothing},
	{names: "ssh-add ssh-copy-id ssh-keyscan", do: nothing, rows: []row{{when: "-D", is: changesCredentials, do: nothing}}},
	{names: "ssh-keygen", flags: "f= t= b= C= N= P= R= F= E= m= I= s=", do: sshKeygen},
	{
		names: "rsync", do: rsync,
		flags: "a,archive r,recursive n,dry-run e,rsh= exclude= include= f,filter= exclude-from< include-from< files-from< L,copy-links " +
			"remove-source-files chmod= chown= port= password-file= log-file> link-dest= backup-dir= timeout= bwlimit= rsync-path=",
	},
	{names: "rclone", flags: "n,dry-run config= exclude= include=", do: rclone},
}

func ssh(c *call) {
	for _, option := range c.values("o") {
		if name, text, _ := strings.Cut(option, "="); isAmong(strings.ToLower(name), "proxycommand localcommand") {
			c.script("ssh's "+name, text)
		}
	}
	// Flags may also follow the host.
	remote := parse(c.leaf(), c.from(1)).operands
	if len(remote) == 0 && (c.Stdin.Closed && c.has("T", "N", "V", "G", "O", "W") || len(c.operands) == 0) {
		return
	}
	text := strings.Join(remote, " ")
	c.spawn(c.elsewhere(&shell.Machine{}, c.workspace.Home(), nil), cmp.Or(text, "sh"))
}

// remotePath splits "host:path". A local name has no host.
func remotePath(name string) (file string, isRemote bool) {
	host, file, found := strings.Cut(name, ":")
	return file, found && len(host) > 1 && !strings.Contains(host, "/")
}

// onHost returns the call as it treats the files of another machine.
func (c *call) onHost() *call {
	command := c.elsewhere(&shell.Machine{}, c.workspace.Home(), nil)
	return &call{Command: command, Analyzer: c.Analyzer, arguments: c.arguments, run: c.run, state: command.State}
}

func secureCopy(c *call) {
	c.transfers(func(source, destination string) { c.send(source, destination, wholeTreeIf(c.has("recursive"))) })
}

// send adds a copy of which either end may lie on another machine.
func (c *call) send(source, destination string, tree *action.Tree) {
	_, goesOut := remotePath(destination)
	switch file, comesIn := remotePath(source); {
	case comesIn:
		c.onHost().read(file)
	case goesOut:
		c.touch(source, reading(tree))
	default:
		c.readInto(source, destination, tree)
	}
	if !goesOut {
		c.replace(source, destination, false)
	}
}

// plainRsyncFlags neither start a program nor write anywhere but to the destination.
const plainRsyncFlags = "a|r|v|verbose|q|quiet|h|z|u|c|t|p|P|progress|delete|exclude|include"

func rsync(c *call) {
	if c.has("dry-run") || len(c.operands) < 2 {
		return
	}
	sources, target := c.operands[:len(c.operands)-1], c.operands[len(c.operands)-1]
	if !strings.ContainsAny(strings.Join(c.operands, ""), ":"+action.Hole) && !slices.ContainsFunc(c.flags, func(f flag) bool { return !fitsWord(f.name, plainRsyncFlags) }) {
		c.is(plain)
	}
	deletes := slices.ContainsFunc(c.flags, func(f flag) bool { return fitsWord(f.name, "del|delete|delete-*") })
	for _, source := range sources {
		destination := target
		if !strings.HasSuffix(source, "/") && (c.isDir(source) || c.isDir(target) || strings.HasSuffix(target, "/")) {
			destination = strings.TrimSuffix(target, "/") + "/" + path.Base(source)
		}
		tree := &action.Tree{Exclude: c.values("exclude"), FollowsLinks: c.has("copy-links"), ExcludeFlag: "--exclude=%s"}
		tree.SkipsIgnored = strings.Contains(strings.Join(c.values("filter", "exclude-from"), " "), ".gitignore")
		c.send(source, destination, tree)
		if c.has("remove-source-files") {
			c.touch(source, removing(action.Move, tree))
		}
		if !deletes {
			continue
		}
		if file, isRemote := remotePath(destination); isRemote {
			c.onHost().touch(cmp.Or(file, "."), removing(action.Delete, &action.Tree{Partial: true}))
		} else if c.exists(destination) || !action.Known(destination) {
			c.touch(destination+"/", removing(action.Delete, &action.Tree{Exclude: tree.Exclude}))
		}
	}
}

func rclone(c *call) {
	verb, target := c.operand(0), c.operand(len(c.operands)-1)
	_, isRemote := remotePath(target)
	if _, fromRemote := remotePath(c.operand(1)); !fromRemote && isAmong(verb, "copy copyto sync move moveto cat") {
		c.touch(c.operand(1), reading(&action.Tree{Exclude: c.values("exclude"), ExcludeFlag: "--exclude=%s"}))
	}
	switch {
	case verb == "config" && isAmong(c.operand(1), "show dump"):
		c.is(printsCredentials)
	case !isAmong(verb, "sync purge delete deletefile cleanup bisync") || c.has("dry-run"):
	case isRemote:
		c.does(infrastructure, "deletes files in "+target)
	default:
		c.touch(target, removing(action.Delete, &action.Tree{}))
	}
}

func sshKeygen(c *call) {
	switch {
	case c.has("R", "H"):
		c.write(action.Edit, cmp.Or(c.value("f"), c.workspace.Home()+"/.ssh/known_hosts"))
	case !c.has("l", "y", "F", "e", "B", "L", "Y"):
		c.write(action.Overwrite, cmp.Or(c.value("f"), c.workspace.Home()+"/.ssh/id_ed25519"))
	}
}
