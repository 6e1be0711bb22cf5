package services

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/word"
)

const sshFlags = "b= B= c= D= E> e= F= I= i= J= L= l= m= O= o= p= Q= R= S= W= w="

// RemoteTools run commands on other machines, and copy files to and from them.
var RemoteTools = []program.Entry{
	{Names: "ssh autossh mosh", Flags: sshFlags, Style: cmdline.FlagsFirst, Handler: ssh},
	{Names: "scp", Flags: "c= F= i= J= l= o= P= S= r,recursive", Handler: secureCopy},
	{Names: "sftp", Flags: "b< F= i= J= o= P=", Operands: program.Ignored},
	{
		Names: "ssh-add ssh-copy-id ssh-keyscan", Operands: program.Ignored,
		Rows: []program.Row{{When: "-D", Harms: action.ChangesCredentials, Operands: program.Ignored}},
	},
	{Names: "ssh-keygen", Flags: "f= t= b= C= N= P= R= F= E= m= I= s=", Handler: sshKeygen},
	{
		Names: "rsync",
		Flags: "a,archive r,recursive n,dry-run e,rsh= exclude= include= f,filter= exclude-from< include-from< files-from< " +
			"L,copy-links remove-source-files chmod= chown= port= password-file= log-file> link-dest= backup-dir= timeout= " +
			"bwlimit= rsync-path=",
		Handler: rsync,
	},
	{Names: "rclone", Flags: "n,dry-run config= exclude= include=", Handler: rclone},
}

// onHost returns the call as it goes on on another machine.
func onHost(c *program.Call) *program.Call {
	return c.Elsewhere(&command.Machine{}, word.Of(c.Workspace().Home()))
}

func spawnOnHost(c *program.Call, text word.Word) { c.Spawn(onHost(c).Child(nil), text) }

func ssh(c *program.Call) {
	for _, option := range c.Values("o") {
		if name, text, _ := option.Cut("="); word.IsAmong(strings.ToLower(name.Text()), "proxycommand localcommand") {
			c.RunScript("ssh's "+name.Text(), text)
		}
	}
	// Flags may also follow the host.
	remote := program.Parse(c.Entry(), c.OperandsFrom(1)).Operands
	if len(remote) == 0 && (c.Stdin.Closed && c.Has("T", "N", "V", "G", "O", "W") || len(c.Operands) == 0) {
		return
	}
	spawnOnHost(c, word.Join(remote, " ").Or(word.Of("sh")))
}

// remotePath splits "host:path". A local name has no host.
func remotePath(name word.Word) (file word.Word, isRemote bool) {
	host, file, found := name.Cut(":")
	return file, found && host.Len() > 1 && !host.Contains("/")
}

func secureCopy(c *program.Call) {
	files.EachTransfer(c, func(source, destination word.Word) {
		send(c, source, destination, program.WholeTreeIf(c.Has("recursive")))
	})
}

// send adds a copy of which either end may lie on another machine.
func send(c *program.Call, source, destination word.Word, tree *action.Tree) {
	_, goesOut := remotePath(destination)
	switch file, comesIn := remotePath(source); {
	case comesIn:
		onHost(c).Read(file)
	case goesOut:
		c.Touch(source, program.Reading(tree))
	default:
		files.ReadInto(c, source, destination, tree)
	}
	if !goesOut {
		files.Replace(c, source, destination, false)
	}
}

// plainRsyncFlags neither start a program nor write anywhere but to the destination.
const plainRsyncFlags = "a|r|v|verbose|q|quiet|h|z|u|c|t|p|P|progress|delete|exclude|include"

func rsync(c *program.Call) {
	if c.Has("dry-run") || len(c.Operands) < 2 {
		return
	}
	sources, target := c.Operands[:len(c.Operands)-1], c.LastOperand()
	hasOtherFlags := slices.ContainsFunc(c.Flags, func(f cmdline.Flag) bool { return !word.Fits(f.Name, plainRsyncFlags) })
	if !word.Concat(c.Operands...).ContainsAny(":"+action.Hole) && !hasOtherFlags {
		c.MarkAs(action.Plain)
	}
	deletes := slices.ContainsFunc(c.Flags, func(f cmdline.Flag) bool { return word.Fits(f.Name, "del|delete|delete-*") })
	tree := &action.Tree{
		Exclude: word.Texts(c.Values("exclude")), ExcludeFlag: "--exclude=%s", FollowsLinks: c.Has("copy-links"),
		SkipsIgnored: word.AnyFits(c.Values("filter", "exclude-from"), "*.gitignore*"),
	}
	for _, source := range sources {
		destination := target
		if !source.HasSuffix("/") && (c.IsDir(source) || c.IsDir(target) || target.HasSuffix("/")) {
			destination = target.TrimSuffix("/").Append("/" + path.Base(source.Text()))
		}
		send(c, source, destination, tree)
		if c.Has("remove-source-files") {
			c.Touch(source, program.Removing(action.Move, tree))
		}
		if !deletes {
			continue
		}
		if file, isRemote := remotePath(destination); isRemote {
			onHost(c).Touch(file.Or(word.Of(".")), program.Removing(action.Delete, &action.Tree{Partial: true}))
		} else if c.Exists(destination) || !destination.IsKnown() {
			c.Touch(destination.Append("/"), program.Removing(action.Delete, &action.Tree{Exclude: tree.Exclude}))
		}
	}
}

func rclone(c *program.Call) {
	verb, target := c.Operand(0), c.LastOperand()
	_, isRemote := remotePath(target)
	if _, fromRemote := remotePath(c.Operand(1)); !fromRemote && verb.Fits("copy|copyto|sync|move|moveto|cat") {
		c.Touch(c.Operand(1), program.Reading(&action.Tree{Exclude: word.Texts(c.Values("exclude")), ExcludeFlag: "--exclude=%s"}))
	}
	switch {
	case verb.Is("config") && c.Operand(1).Fits("show|dump"):
		c.Harm(action.PrintsCredentials)
	case !verb.Fits("sync|purge|delete|deletefile|cleanup|bisync") || c.Has("dry-run"):
	case isRemote:
		c.HarmBy(action.DestroysInfrastructure, "deletes files in "+target.Text())
	default:
		c.Touch(target, program.Removing(action.Delete, &action.Tree{}))
	}
}

func sshKeygen(c *program.Call) {
	folder := c.Workspace().Home() + "/.ssh/"
	switch {
	case c.Has("R", "H"):
		c.Write(action.Edit, c.Value("f").Or(word.Of(folder+"known_hosts")))
	case !c.Has("l", "y", "F", "e", "B", "L", "Y"):
		c.Write(action.Overwrite, c.Value("f").Or(word.Of(folder+"id_ed25519")))
	}
}
