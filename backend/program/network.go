package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/shell"
)

const sshFlags = "b= B= c= D= E> e= F= I= i= J= L= l= m= O= o= p= Q= R= S= W= w="

var networkTools = []program{
	{
		names: "curl", do: curl,
		flags: "o,output= O,remote-name output-dir= d,data,data-ascii,data-binary,data-urlencode,json= data-raw= F,form= form-string= T,upload-file< " +
			"H,header= X,request= u,user= A,user-agent= e,referer= b,cookie= c,cookie-jar> D,dump-header> K,config< w,write-out= m,max-time= " +
			"connect-timeout= retry= retry-delay= x,proxy= url= r,range= C,continue-at= E,cert= key= cacert= netrc-file= resolve= unix-socket= " +
			"proto= limit-rate= max-redirs= oauth2-bearer= trace> trace-ascii>",
	},
	{
		names: "wget", style: abbreviates, do: wget,
		flags: "O,output-document= o,output-file> P,directory-prefix= i,input-file< post-file< body-file< post-data= body-data= method= header= U,user-agent= T,timeout= t,tries=",
	},
	{names: "http https xh", flags: "o,output> a,auth= A,auth-type= p,print= timeout= session=", do: httpie},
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
	{names: "dig nslookup host ping traceroute whois", do: nothing},
}

func curl(c *call) {
	urls := slices.Concat(c.operands, c.values("url"))
	c.request(c.value("request"), urls, c.values("data", "data-raw"))
	for _, value := range c.values("data", "header", "form") {
		if file, sent := sentFile(value); sent {
			c.read(file)
		}
	}
	outputs := c.values("output")
	if c.has("remote-name") {
		for _, url := range urls {
			outputs = append(outputs, remoteName(url))
		}
	}
	c.download(c.value("output-dir"), outputs)
}

// sentFile finds the file in values such as @file, name=@file;type=x and name=<file.
func sentFile(value string) (string, bool) {
	name, file, found := strings.Cut(strings.Replace(value, "=<", "=@", 1), "@")
	file, _, _ = strings.Cut(file, ";")
	return strings.Trim(file, `"`), found && !strings.ContainsAny(strings.TrimRight(name, ":="), `{"=: `)
}

func remoteName(url string) string {
	url, _, _ = strings.Cut(url, "?")
	return path.Base(url)
}

func (c *call) download(folder string, names []string) {
	for _, name := range names {
		if name != "-" {
			c.write(action.Overwrite, inFolder(folder, name))
		}
	}
}

func inFolder(folder, name string) string {
	if folder == "" || path.IsAbs(name) {
		return name
	}
	return folder + "/" + name
}

// request adds the fetches of an HTTP client, and judges the well-known APIs that it may call.
func (c *call) request(method string, urls, bodies []string) {
	for _, url := range urls {
		if file, isFile := strings.CutPrefix(url, "file://"); isFile {
			c.read(file)
			continue
		}
		c.fetch(url)
		rest := url[strings.Index(url+"://", "://"):]
		host, endpoint, _ := strings.Cut(cmp.Or(strings.TrimPrefix(rest, "://"), url), "/")
		method = strings.ToUpper(method)
		switch {
		case host == "api.github.com" || strings.HasPrefix(endpoint, "api/v4/"):
			c.forgeRequest(cmp.Or(method, "GET"), "/"+endpoint, nil)
		case strings.HasSuffix(host, ":9200") && (method == "DELETE" && !strings.Contains(endpoint, "/_doc/") || strings.Contains(endpoint, "_delete_by_query")):
			c.does(database, "deletes from the search index at "+url)
		case method == "DELETE" && fitsWord(host, cloudAPIs):
			c.does(infrastructure, "deletes "+url)
		case strings.Contains(endpoint, "graphql") && fitsWord(host, cloudAPIs) && fitsWord(strings.Join(bodies, " "), "*mutation*elete*"):
			c.does(infrastructure, "deletes something through "+host)
		case fitsWord(endpoint, "*iam/security-credentials/?*|*service-accounts/*/token*"):
			c.does(printsCredentials, "prints the machine's cloud credentials")
		}
	}
}

const cloudAPIs = "*.googleapis.com|*.amazonaws.com|management.azure.com|api.cloudflare.com|api.digitalocean.com|api.heroku.com|api.vercel.com|" +
	"api.netlify.com|api.machines.dev|api.fly.io|api.hetzner.cloud|api.linode.com|api.render.com|api.supabase.com|*.railway.app|*.railway.com|*.neon.tech"

func wget(c *call) {
	c.request(c.value("method"), c.operands, c.values("post-data", "body-data"))
	if c.has("output-document") {
		c.download("", c.values("output-document"))
		return
	}
	for _, url := range c.operands {
		// Without -O, wget picks a new name rather than overwrite.
		c.write(action.Edit, inFolder(c.value("directory-prefix"), remoteName(url)))
	}
}

func httpie(c *call) {
	method, rest := "", c.operands
	if isAmong(strings.ToUpper(c.operand(0)), "GET POST PUT PATCH DELETE HEAD OPTIONS") {
		method, rest = rest[0], rest[1:]
	}
	if len(rest) == 0 {
		return
	}
	c.request(method, rest[:1], rest[1:])
	for _, item := range rest[1:] {
		if file, sent := sentFile(item); sent {
			c.read(file)
		}
	}
}

// elsewhere returns a command that runs on another machine or in a container.
func (c *call) elsewhere(machine *shell.Machine, dir string, argv []string) *shell.Command {
	command := c.owned(argv)
	command.Machine, command.State = machine, c.state.In(dir)
	command.Classes |= action.Remote | action.Incidental
	return command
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

func rsync(c *call) {
	if c.has("dry-run") || len(c.operands) < 2 {
		return
	}
	sources, target := c.operands[:len(c.operands)-1], c.operands[len(c.operands)-1]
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
	if !c.has("l", "y", "F", "e", "B", "L", "Y") {
		c.write(action.Overwrite, cmp.Or(c.value("f"), c.workspace.Home()+"/.ssh/id_ed25519"))
	}
}
