package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// readers are the programs that only look. A flag declared with > makes them write, which is an action of its own.
var readers = []program{
	{names: "cat gcat", is: readOnly, do: concatenate},
	{names: "head ghead tail gtail", flags: "n,lines= c,bytes= s,sleep-interval= pid=", style: abbreviates, is: readOnly, do: filterLines},
	{names: "ls gls dir vdir eza exa lsd", flags: "d,directory R,recursive l I,ignore= hide= w,width= T,tabsize= sort= time-style= format= color? L,level=", is: readOnly, do: ls},
	{names: "wc", flags: "files0-from<", is: readOnly, do: measure},
	{
		names: "sort gsort", style: abbreviates, is: readOnly, do: sortLines,
		flags: "o,output> k,key= t,field-separator= S,buffer-size= T,temporary-directory= files0-from< random-source< compress-program= parallel=",
	},
	{names: "json.tool", flags: "indent=", is: readOnly, do: readThenWrite},
	{names: "uniq", flags: "f,skip-fields= s,skip-chars= w,check-chars=", is: readOnly, do: readThenWrite},
	{names: "xxd", flags: "c,cols= g,groupsize= l,len= s,seek= o= n,name=", style: oneDash, is: readOnly, do: readThenWrite},
	{names: "shuf", flags: "o,output> n,head-count= i,input-range= random-source<", style: abbreviates, is: readOnly, do: filterLines},
	{names: "tac", flags: "s,separator=", is: readOnly, do: filterLines},
	{names: "cut", flags: "b,bytes= c,characters= d,delimiter= f,fields= output-delimiter=", is: readOnly, do: readOperands},
	{names: "paste", flags: "d,delimiters=", is: readOnly, do: readOperands},
	{names: "join", flags: "1= 2= j= t= o= a= v= e=", is: readOnly, do: readOperands},
	{names: "column", flags: "s,separator= c,output-width= o,output-separator= N,table-columns=", is: readOnly, do: readOperands},
	{names: "nl", flags: "b,body-numbering= n,number-format= s,number-separator= v,starting-line-number= w,number-width= i=", is: readOnly, do: readOperands},
	{names: "fold fmt pr", flags: "w,width=", is: readOnly, do: readOperands},
	{names: "expand unexpand", flags: "t,tabs=", is: readOnly, do: readOperands},
	{names: "od strings", flags: "A= j= N= t= n=", is: readOnly, do: readOperands},
	{names: "hexdump hd hexyl", flags: "n= s= e= f<", is: readOnly, do: readOperands},
	{names: "xmllint", flags: "xpath= o,output> schema< encode=", style: oneDash, is: readOnly, do: readOperands, rows: []row{{when: "--shell"}}},
	{names: "base64 base32 basenc", flags: "w,wrap= i,input< o,output>", is: readOnly, do: readOperands},
	{names: "iconv", flags: "f,from-code= t,to-code= o,output>", style: abbreviates, is: readOnly, do: readOperands},
	{names: "rev comm cmp look tsort more zcat gzcat bzcat xzcat zstdcat zless lz4cat nm objdump readelf otool size", is: readOnly, do: readOperands},
	{names: "less", flags: "o,log-file> O,LOG-FILE> p,pattern=", is: readOnly, do: readOperands, rows: []row{{when: "... +*!*|+*s*", do: readOperands}}},
	{names: "bat batcat", flags: "l,language= r,line-range= style= theme= paging= color= H,highlight-line= pager=", is: readOnly, do: readOperands, rows: []row{{when: "--pager", do: readOperands}, {when: "cache"}}},
	{
		names: "diff colordiff sdiff diff3 delta difft", is: readOnly, do: compareFiles,
		flags: "r,recursive q,brief U,unified? C= x,exclude= X,exclude-from< I,ignore-matching-lines= L,label= W,width= from-file< to-file< o,output>",
		rows:  []row{{when: "--diff-program|pager", do: compareFiles}},
	},
	{names: "md5sum md5 sha224sum sha384sum b3sum sha1sum sha256sum sha512sum shasum b2sum cksum sum", flags: "a,algorithm=", is: readOnly, do: measure},
	{names: "stat", flags: "c,format= printf= f?", is: readOnly, do: measure},
	{names: "file", flags: "f,files-from< m,magic-file< C,compile", is: readOnly, do: measure, rows: []row{{when: "--compile"}}},
	{names: "du dust tokei", flags: "d,max-depth= B,block-size= t,threshold= exclude= X,exclude-from< files0-from< L,H,D,dereference,dereference-args", is: readOnly, do: diskUsage},
	{
		names: "cloc scc", flags: "out> report-file> o,output> sql> ignored> found> counted> categorized>", is: readOnly, do: listOperands,
		rows: []row{{when: "--extract-with|vcs|strip-comments|strip-code|format-multi"}},
	},
	{names: "tree", flags: "L= P= I= o> H= T= charset= filelimit= sort= R", is: readOnly, do: listOperands, rows: []row{{when: "-R"}}},
	{names: "jq gojq jaq", flags: "arg+ argjson+ slurpfile+ rawfile+ f,from-file indent= L= args jsonargs n,null-input", is: readOnly, do: jq},
	{names: "yq", flags: "i,inplace,in-place o,output-format= p,input-format= I,indent= from-file< s,split-exp=", is: readOnly, do: yq},
	{names: "tr", is: readOnly, do: translate},
	{names: "basename", flags: "s,suffix=", is: readOnly, do: basename},
	{names: "dirname", is: readOnly, do: dirname},
	{names: "realpath readlink greadlink", flags: "f,canonicalize e m relative-to= relative-base=", is: readOnly, do: realpath},
	{names: "which whereis", is: readOnly, do: which},
	{names: "whoami", is: readOnly, do: func(c *call) { c.prints(c.sh.Value(c.state, "USER")) }},
	{names: "printenv", is: readOnly, do: printenv},
	{names: "date gdate", flags: "s,set= d,date= r,reference= f,file< I?", style: abbreviates, is: readOnly, rows: []row{{when: "--set"}, {when: "0*|1*"}}},
	{names: "hostname", is: readOnly, rows: []row{{when: "*"}, {when: "-F"}, {when: "-b"}}},
	{names: "pgrep pidof", flags: "u= U= P= g= d=", is: readOnly, do: findProcesses},
	{names: "lsof", flags: "c=", is: readOnly, do: listOpenFiles},
	{names: "ps", is: readOnly, do: func(c *call) { c.output.Text = c.sh.Identify(shell.Process{}) + "\n" }},
	{names: "man", is: readOnly, rows: []row{{when: "-P|H|C|l|pager|html|config-file|local-file"}, {when: "... */*"}}},
	{names: "seq", is: readOnly, do: sequence},
	{
		names: "sleep yes expr bc cal factor numfmt uname arch nproc id groups users who w uptime tty locale getconf lscpu lsblk lsusb lspci lsb_release " +
			"getopt sw_vers df free vm_stat vmstat iostat pstree top htop netstat lsmod findmnt last tput clear uuidgen whatis apropos",
		is: readOnly,
	},
}

func readOperands(c *call) { c.read(c.operands...) }

func listOperands(c *call) { c.list(orHere(c.operands)...) }

// diskUsage takes a symlink for itself.
func diskUsage(c *call) {
	for _, name := range orHere(c.operands) {
		if file, known := c.resolve(name); !known || c.has("dereference") || file == c.locate(name, true) {
			c.list(name)
		}
	}
}

// measure is for programs that show a file's size or digest, and none of its content.
func measure(c *call) {
	for _, name := range c.operands {
		if file, known := c.resolve(name); known && c.workspace.Place(file) == 0 || c.has("c", "check") && c.leaf().name() == "md5sum" {
			c.read(name)
		}
	}
}

func concatenate(c *call) {
	c.read(c.operands...)
	switch {
	case len(c.flags) > 0 || len(c.operands) > 1:
	case len(c.operands) == 1 && c.operands[0] != "-":
		if c.output = c.sh.Read(c.state, c.operands[0]); c.sh.IsOwnFile(c.state, c.output.File) {
			text, _ := c.content(c.operands[0])
			c.output.Text += c.sh.SecretsOf(text)
		}
	case !c.Stdin.Closed:
		c.output, c.certain = c.Stdin, true
	}
}

func filterLines(c *call) {
	c.read(c.operands...)
	if len(c.operands) == 0 && !c.has("c") {
		c.passSomeLines()
	}
}

func sortLines(c *call) {
	if c.has("compress-program") {
		c.isNot(readOnly)
	}
	filterLines(c)
}

func readThenWrite(c *call) {
	if c.read(c.operand(0)); len(c.operands) > 1 {
		c.write(action.Overwrite, c.from(1)...)
	} else if len(c.operands) == 0 && c.leaf().name() == "uniq" && !c.has("c") {
		c.passSomeLines()
	}
}

func ls(c *call) {
	names := orHere(c.operands)
	if !c.has("directory") {
		c.list(names...)
	}
	switch {
	case c.has("l", "recursive", "s", "i"):
	case c.has("directory") || !slices.ContainsFunc(names, c.isDir):
		c.printsListing(names, nil)
	case len(names) == 1:
		// The names come without their folder, so they are read from wherever they are used.
		if file, _ := c.resolve(names[0]); file == c.sh.Resolve(c.state, ".") {
			c.printsListing(names, &action.Tree{Include: []string{"./*"}, SkipsHidden: !c.has("a", "A")})
		}
	}
}

func compareFiles(c *call) {
	for _, name := range c.operands {
		if c.has("brief") {
			c.list(name)
			continue
		}
		tree := &action.Tree{Exclude: c.values("exclude"), ExcludeFlag: "--exclude=%s"}
		if !c.has("recursive") {
			tree.Exclude = append(tree.Exclude, "*/*")
		}
		c.touch(name, reading(tree))
	}
}

func jq(c *call) {
	c.read(c.values("slurpfile", "rawfile")...)
	switch {
	case c.has("from-file"):
		c.read(c.operands...)
	case !c.has("args", "jsonargs"):
		c.read(c.from(1)...)
	}
}

func yq(c *call) {
	files := slices.DeleteFunc(slices.Clone(c.operands), func(name string) bool { return !c.exists(name) })
	if c.has("split-exp") || fitsWord(strings.Join(c.operands, " "), "*load*(*|*system*(*") {
		c.isNot(readOnly)
	}
	if c.has("inplace") {
		c.write(action.Edit, files...)
	} else {
		c.read(files...)
	}
}

// translate keeps a listing whose line breaks become other separators.
func translate(c *call) {
	if c.operand(0) == `\n` || c.operand(0) == `\0` {
		c.passSomeLines()
	}
}
