package services

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

const sshFlags = "b= B= c= D= E> e= F= I= i= J= L= l= m= O= o= p= Q= R= S= W= w="

// RemoteTools run commands on other machines, and copy files to and from them.
var RemoteTools = []program.Entry{
	{Names: "ssh autossh mosh", Flags: sshFlags, Style: cmdline.FlagsFirst, Reaches: sshHost, Outward: program.Looks, Handler: ssh},
	{Names: "scp", Flags: "c= F= i= J= l= o= P= S= r,recursive", Handler: secureCopy},
	{Names: "sftp ftp lftp", Flags: "b< F= i= J= o= P= u= e= c=", Reaches: sshHost, Handler: fileTransfer},
	{
		Names: "ssh-add ssh-keyscan", Operands: program.Ignored,
		Rows: []program.Row{{When: "-D", Harms: action.ChangesCredentials, Operands: program.Ignored}},
	},
	{
		Names: "pssh parallel-ssh pdsh clush", Flags: "h,hosts= H,host= w= l= p= t= o= e= O=", Style: cmdline.FlagsFirst,
		Reaches: reach.ServerOrAccount,
		Handler: func(c *program.Call) { spawnOnHost(c, word.Join(c.Operands, " ")) },
	},
	{Names: "ssh-copy-id", Flags: "i= p= o= F= n,dry-run", Operands: program.Ignored, Reaches: sshHost, Outward: program.Changes},
	{Names: "ssh-keygen", Flags: "f= t= b= C= N= P= R= F= E= m= I= s=", Handler: sshKeygen},
	{
		Names: "rsync",
		Flags: "a,archive r,recursive n,dry-run e,rsh= exclude= include= f,filter= exclude-from< include-from< files-from< " +
			"L,copy-links remove-source-files chmod= chown= port= password-file= log-file> link-dest= backup-dir= timeout= " +
			"bwlimit= rsync-path=",
		Handler: rsync,
	},
	{Names: "rclone", Flags: "n,dry-run config= exclude= include=", Reaches: rcloneRemote, Handler: rclone},
}

// onHost returns the call as it goes on on another machine.
func onHost(c *program.Call) *program.Call {
	return c.Elsewhere(&command.Machine{}, word.Of(c.Workspace().Home()))
}

// spawnOnHost follows shell text on a machine at the program's destination.
func spawnOnHost(c *program.Call, text word.Word) {
	reach.At(c, reach.Destination(c), func() { c.Spawn(onHost(c).Child(nil), text) })
}

// sshHost is the machine that the first operand names.
func sshHost(c *program.Call) action.Destination { return machineOf(c, c.Operand(0)) }

// machineOf finds the machine of "user@host" or "host:path".
func machineOf(c *program.Call, target word.Word) action.Destination {
	name := reach.Expand(c, target)
	for _, option := range c.Values("o") {
		if key, value, _ := strings.Cut(strings.Replace(reach.Expand(c, option), " ", "=", 1), "="); strings.EqualFold(key, "hostname") {
			name = value
		}
	}
	return reach.Finder(c).SSH(name, reach.Expand(c, c.Value("F")))
}

func ssh(c *program.Call) {
	for _, option := range c.Values("o") {
		if name, text, _ := option.Cut("="); word.IsAmong(strings.ToLower(name.Text()), "proxycommand localcommand") {
			c.Scripts().Run("ssh's "+name.Text(), text)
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
	contact, end := action.Contact{Does: "downloads files"}, source
	if goesOut {
		contact, end = action.Contact{Effect: action.Changes, Does: "uploads files"}, destination
	}
	if _, isRemote := remotePath(end); isRemote {
		contact.To = endOfCopy(c, end)
		reach.Add(c, contact)
	}
}

// endOfCopy is the container that a container's own program copies to, and for any other program the host that is named.
func endOfCopy(c *program.Call, end word.Word) action.Destination {
	if c.Program().Reaches != nil {
		return reach.Destination(c)
	}
	return machineOf(c, end)
}

// fileTransfer judges the commands of sftp and its kind.
func fileTransfer(c *program.Call) {
	script, _ := c.Input()
	if c.Has("b") {
		script = content(c, c.Value("b"))
	}
	contact := action.Contact{To: reach.Destination(c), Does: "downloads files"}
	for _, line := range word.Concat(script, word.Of("\n"), c.Value("e", "c")).Fields("\n;") {
		switch name, _, _ := line.TrimLeft(" -@").Cut(" "); {
		case name.Fits("rm|rmdir|mrm|delete|mdelete"):
			contact.Effect, contact.Does = action.Deletes, "deletes files"
		case contact.Effect == action.Looks && !name.Fits("|get|mget|reget|ls|dir|cd|lcd|lls|pwd|df|bye|quit|exit|open|user|set|binary"):
			contact.Effect, contact.Does = action.Changes, "changes files"
		}
	}
	reach.Add(c, contact)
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
		if !source.HasSuffix("/") && (c.Disk().IsDir(source) || c.Disk().IsDir(target) || target.HasSuffix("/")) {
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
			reach.Add(c, action.Contact{To: machineOf(c, destination), Effect: action.Deletes, Does: "deletes files"})
			onHost(c).Touch(file.Or(word.Of(".")), program.Removing(action.Delete, &action.Tree{Partial: true}))
		} else if c.Disk().Exists(destination) || !destination.IsKnown() {
			c.Touch(destination.Append("/"), program.Removing(action.Delete, &action.Tree{Exclude: tree.Exclude}))
		}
	}
}

// rcloneRemote is the remote that a command changes, which for a move is also its source.
func rcloneRemote(c *program.Call) action.Destination {
	for _, end := range []word.Word{c.LastOperand(), c.Operand(1)} {
		if _, isRemote := remotePath(end); isRemote {
			name, _, _ := end.Cut(":")
			return destination.Account("rclone", reach.Expand(c, name))
		}
		if !c.Operand(0).HasPrefix("move") {
			break
		}
	}
	return destination.ThisMachine()
}

func rclone(c *program.Call) {
	verb, target := c.Operand(0), c.LastOperand()
	_, isRemote := remotePath(target)
	if _, fromRemote := remotePath(c.Operand(1)); !fromRemote && verb.Fits("copy|copyto|sync|move|moveto|cat") {
		c.Touch(c.Operand(1), program.Reading(&action.Tree{Exclude: word.Texts(c.Values("exclude")), ExcludeFlag: "--exclude=%s"}))
	}
	if verb.Fits("ls*|size|about|md5sum|sha1sum|hashsum|ncdu|mount") {
		reach.Add(c, action.Contact{To: reach.Destination(c), Does: "reads"})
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
