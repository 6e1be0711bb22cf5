package mcp

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/verb"
	"sayso/backend/text/words"
)

// The tools that work on this machine: browsers, files, git and shells.

const (
	pathNames words.Set = "path paths file files filepath filepaths filename relativepath pathinproject absolutepath localpath " +
		"directory dir directorypath source sourcepath src attachment attachments"
	targetNames words.Set = "destination destinationpath dest target targetpath newpath"
	fileServers words.Set = "filesystem files file fs system desktop commander serena jetbrains idea ide vscode editor text"
)

func (c *call) request(op action.Op, target string) {
	c.Requests = append(c.Requests, action.Request{Op: op, Target: target})
}

func (c *call) asBrowser() bool {
	const browsers words.Set = "browser playwright puppeteer chrome chromium firefox devtools selenium browsermcp"
	isBrowser := len(c.nameWords) > 0 && browsers.Has(c.nameWords[0]) || browsers.HasAny(c.serverWords) && c.phrase.Effect < action.Sends
	// Some of them have an HTTP client too.
	if !isBrowser || c.text("url") != "" && httpMethods.Has(strings.ToUpper(c.phrase.Verb)) {
		return false
	}
	for _, url := range c.texts("url") {
		c.request(action.OpFetch, url)
	}
	op := action.OpWrite // a screenshot, a trace or a PDF
	if c.mentions("upload drop run") {
		op = action.OpRead
	}
	for _, path := range c.texts(pathNames) {
		c.request(op, path)
	}
	c.Understood = true
	return true
}

// asFiles takes a server that is known to serve this machine's files, or a tool for files whose paths lie where the person's do.
func (c *call) asFiles() bool {
	paths, targets := c.texts(pathNames), c.texts(targetNames)
	isForFiles := words.Set("file files directory dir folder").HasAny(c.nameWords) && !c.phrase.Outward && !c.mentions(remoteMachines)
	if len(paths) == 0 || !c.phrase.Known() || c.phrase.Runs() || !c.serverIs(fileServers) && (!isForFiles || !c.isOwnPath(paths[0])) {
		return false
	}
	for _, path := range paths {
		switch p := c.phrase; {
		case strings.Contains(path, "://"):
			c.request(action.OpFetch, path)
		case len(targets) > 0 && words.Set("move mv rename").Has(p.Verb):
			c.shell("mv", "--", c.expanded(path), c.expanded(targets[0]))
		case len(targets) > 0 && words.Set("copy cp").Has(p.Verb):
			c.shell("cp", "-r", "--", c.expanded(path), c.expanded(targets[0]))
		default:
			c.Requests = append(c.Requests, c.fileRequest(path))
		}
	}
	c.Understood = true
	return true
}

func (c *call) fileRequest(path string) action.Request {
	request, p := action.Request{Target: path}, c.phrase
	isFolder := words.Set("directory dir folder").HasAny(p.Object)
	isWhole := slices.Contains(p.Object, "file") || slices.Contains(p.Object, "files") || len(p.Object) == 0
	pattern := c.text("substringpattern regex pattern query")
	switch {
	case p.Reads() && (p.Verb == "grep" || p.Verb == "search" && !isWhole):
		request.Op, request.Pattern = action.OpSearch, pattern
	case p.Reads() && (isFolder || words.Set("list ls search tree").Has(p.Verb) || p.Verb == "find" && isWhole || c.mentions("info")):
		request.Op = action.OpList
	case p.Reads():
		request.Op = action.OpRead
	case p.Effect == action.Deletes && (isWhole || isFolder):
		request.Op = action.OpDelete
	case words.Set("write create save put overwrite").Has(p.Verb) && !isFolder && c.text("mode") != "append":
		request.Op, request.New = action.OpWrite, c.text("content contents text data")
	default:
		request.Op = action.OpEdit
	}
	return request
}

func (c *call) expanded(path string) string {
	if below, inHome := action.Below("~", path); inHome {
		return c.finder.Workspace.Home() + "/" + below
	}
	return path
}

// isOwnPath reports whether a path is spelled as one in the home folder, the worktree or temp.
func (c *call) isOwnPath(path string) bool {
	w := c.finder.Workspace
	path = c.expanded(path)
	return w.System.Join(c.finder.Dir, path) == path && (action.Within(w.Home(), path) || w.Place(w.Resolve(path)).Has(action.InRoots))
}

// readsUploads counts the files of this machine that any other tool is given as read.
func (c *call) readsUploads() {
	for _, path := range c.texts(pathNames) {
		w := c.finder.Workspace
		if file := w.Resolve(w.System.Join(c.finder.Dir, c.expanded(path))); w.IsRegular(file) {
			c.request(action.OpRead, path)
		}
	}
}

func (c *call) shell(argv ...string) { c.request(action.OpShell, words.Join(argv)) }

// asGit spells a call such as git_push as the command that it stands for.
func (c *call) asGit() bool {
	subcommand := slices.DeleteFunc(slices.Clone(c.nameWords), func(word string) bool { return word == "git" })
	if !c.serverIs("git") || len(subcommand) == 0 || c.text("command cmd") != "" {
		return false
	}
	c.Dir = c.text("repopath repositorypath path cwd")
	argv := []string{"git", subcommand[0]}
	mode := c.text("mode action operation")
	switch {
	case subcommand[0] == "create" || subcommand[0] == "list":
		argv[1] = verb.Singular(subcommand[len(subcommand)-1])
	case subcommand[0] == "delete":
		argv = []string{"git", subcommand[len(subcommand)-1], "--delete"}
	case mode != "" && words.Set("stash worktree remote").Has(subcommand[0]):
		argv = append(argv, mode)
	case mode != "":
		argv = append(argv, "--"+mode)
	}
	for _, flag := range []string{"force", "force-with-lease", "delete", "hard", "mirror", "dry-run"} {
		if c.isTrue(words.Set(strings.ReplaceAll(flag, "-", ""))) {
			argv = append(argv, "--"+flag)
		}
	}
	if subcommand[0] == "push" {
		argv = append(argv, cmp.Or(c.text("remote"), "origin"))
	}
	c.shell(slices.Concat(argv, c.texts("branch branchname target revision ref files"))...)
	c.Understood = words.Set("status diff log show add commit reset checkout branch tag stash push pull fetch merge rebase clean " +
		"init blame remote worktree").Has(argv[1])
	return true
}

const (
	clusters       words.Set = "kubernetes k8s kubectl kube helm openshift pod pods"
	remoteMachines words.Set = "ssh sftp remote vm sandbox ec2 vps"
	shells         words.Set = "shell bash zsh terminal commander iterm tmux serena jetbrains"
)

// asCommand takes a tool that runs a command line.
func (c *call) asCommand() bool {
	const names words.Set = "command cmd commandline clicommand shellcommand script"
	text := c.text(names)
	if c.get(names).IsArray() && !c.mentions("aws") {
		text = words.Join(c.texts(names))
	} else if text != "" {
		text = strings.TrimSpace(strings.Join(c.texts(names), "\n") + " " + words.Join(c.texts("subcommand args argv")))
	}
	if args := c.texts("args argv"); text == "" && len(args) > 0 && len(c.serverWords) == 1 && c.phrase.Runs() && c.mentions("command cli") {
		text = words.Join(append([]string{c.serverWords[0]}, args...)) // a server that is named after its one program
	}
	if text == "" && c.mentions("process terminal") {
		text = c.text("input") // typed into one that is running
	}
	if text == "" || c.mentions("sql psql") || c.phrase.Known() && !c.phrase.Runs() && !c.mentions(shells) &&
		!c.mentions("command process generic") {
		return false
	}
	c.Dir = c.text("cwd workdir workingdir workingdirectory directory")
	program, _, _ := strings.Cut(text, " ")
	host := c.text("host hostname hostalias")
	switch c.Understood = true; {
	case c.mentions(clusters) && c.phrase.Verb == "exec":
		c.shell("kubectl", "--context="+cmp.Or(c.text("context"), c.server), "exec", "pod", "--", "sh", "-c", text)
	case host != "" || c.mentions(remoteMachines):
		c.shell("ssh", "--", cmp.Or(host, c.server), text)
	case c.mentions(shells), c.mentions(words.Set(program)), c.serverIs("command commands exec cli run runner"):
		c.request(action.OpShell, text)
	default:
		// It may be no shell's command at all, as a database's is not.
		c.request(action.OpShell, text)
		c.Understood = false
		c.phrase, _ = verb.InCommand(strings.Fields(text))
		c.byVerb()
	}
	return true
}
