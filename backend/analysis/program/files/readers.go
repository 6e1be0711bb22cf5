// Package files knows the programs that read, search, copy, pack and delete files.
package files

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// Readers are the programs that only look. A flag declared with > makes them write, which is an action of its own.
var Readers = []program.Entry{
	{Names: "cat gcat", Traits: action.ReadOnly, Output: program.Lines, Handler: concatenate},
	{Names: "head ghead", Flags: "n,lines= c,bytes=", Style: cmdline.Abbreviates, Traits: action.ReadOnly, Handler: head},
	{Names: "tail gtail", Flags: "n,lines= c,bytes= s,sleep-interval= pid=", Style: cmdline.Abbreviates, Traits: action.ReadOnly, Handler: tail},
	{
		Names:  "ls gls dir vdir eza exa lsd",
		Flags:  "d,directory R,recursive l I,ignore= hide= w,width= T,tabsize= sort= time-style= format= color? L,level=",
		Traits: action.ReadOnly, Handler: ls,
	},
	{Names: "wc", Flags: "files0-from<", Traits: action.ReadOnly, Operands: program.Measured},
	{
		Names: "sort gsort",
		Flags: "o,output> k,key= t,field-separator= S,buffer-size= T,temporary-directory= files0-from< random-source< " +
			"compress-program! parallel=",
		Style: cmdline.Abbreviates, Traits: action.ReadOnly, Output: program.Lines, Handler: filterLines,
	},
	{Names: "json.tool", Flags: "indent=", Traits: action.ReadOnly, Handler: readThenWrite},
	{Names: "uniq", Flags: "f,skip-fields= s,skip-chars= w,check-chars=", Traits: action.ReadOnly, Output: program.Lines, Handler: uniq},
	{
		Names: "xxd", Flags: "c,cols= g,groupsize= l,len= s,seek= o= n,name=", Style: cmdline.OneDash,
		Traits: action.ReadOnly, Output: program.Input, Handler: readThenWrite,
	},
	{
		Names: "shuf", Flags: "o,output> n,head-count= i,input-range= random-source<",
		Style: cmdline.Abbreviates, Traits: action.ReadOnly, Output: program.Lines, Handler: filterLines,
	},
	{Names: "tac", Flags: "s,separator=", Traits: action.ReadOnly, Output: program.Lines, Handler: filterLines},
	{
		Names: "cut", Flags: "b,bytes= c,characters= d,delimiter= f,fields= output-delimiter=",
		Traits: action.ReadOnly, Operands: program.Read, Handler: cut,
	},
	{Names: "paste", Flags: "d,delimiters=", Traits: action.ReadOnly, Operands: program.Read, Output: program.Input},
	{Names: "join", Flags: "1= 2= j= t= o= a= v= e=", Traits: action.ReadOnly, Operands: program.Read},
	{
		Names: "column", Flags: "s,separator= c,output-width= o,output-separator= N,table-columns=",
		Traits: action.ReadOnly, Operands: program.Read, Output: program.Input,
	},
	{
		Names:  "nl",
		Flags:  "b,body-numbering= n,number-format= s,number-separator= v,starting-line-number= w,number-width= i=",
		Traits: action.ReadOnly, Operands: program.Read, Output: program.Input,
	},
	{Names: "fold fmt pr", Flags: "w,width=", Traits: action.ReadOnly, Operands: program.Read, Output: program.Input},
	{Names: "expand unexpand", Flags: "t,tabs=", Traits: action.ReadOnly, Operands: program.Read},
	{Names: "od strings", Flags: "A= j= N= t= n=", Traits: action.ReadOnly, Operands: program.Read, Output: program.Input},
	{Names: "hexdump hd hexyl", Flags: "n= s= e= f<", Traits: action.ReadOnly, Operands: program.Read, Output: program.Input},
	{
		Names: "xmllint", Flags: "xpath= o,output> schema< encode=", Style: cmdline.OneDash,
		Traits: action.ReadOnly, Operands: program.Read,
		Rows: []program.Row{{When: "--shell"}},
	},
	{
		Names: "base64 base32 basenc", Flags: "w,wrap= i,input< o,output>", Traits: action.ReadOnly,
		Operands: program.Read, Output: program.Input,
	},
	{
		Names: "iconv", Flags: "f,from-code= t,to-code= o,output>", Style: cmdline.Abbreviates,
		Traits: action.ReadOnly, Operands: program.Read,
	},
	{
		Names:  "rev comm cmp look tsort zcat gzcat bzcat xzcat",
		Traits: action.ReadOnly, Operands: program.Read, Output: program.Input,
	},
	{
		Names: "zstdcat lz4cat", Flags: "o> D<", Traits: action.ReadOnly, Operands: program.Read, Output: program.Input,
		Rows: []program.Row{
			{When: "--rm", Operands: program.Deleted},
			{When: "--train|train-cover|train-fastcover|train-legacy|output-dir-flat|output-dir-mirror", Operands: program.Read},
		},
	},
	{
		// A plugin is code, and a word that starts with @ names a file of further flags.
		Names: "nm objdump readelf otool size", Flags: "plugin=", Style: cmdline.Abbreviates, Traits: action.ReadOnly, Operands: program.Read,
		Rows: []program.Row{{When: "--plugin", Operands: program.Read}, {When: "... @*", Operands: program.MayBeFiles}},
	},
	{
		// On BSD more is less. Its commands, after + or in more's -p, can start a shell or an editor, or save a file.
		Names: "less more zless", Flags: "o,log-file> O,LOG-FILE> p,pattern= k,lesskey-file,lesskey-src,lesskey-content!",
		Style: cmdline.Abbreviates, Traits: action.ReadOnly, Operands: program.Read, Output: program.Input,
		Rows: []program.Row{
			{When: "... +*", Operands: program.Read, Output: program.Input},
			{When: "-p", Operands: program.Read, Output: program.Input},
		},
	},
	{
		Names:  "bat batcat",
		Flags:  "l,language= r,line-range= style= theme= paging= color= H,highlight-line= pager! generate-config-file",
		Traits: action.ReadOnly, Operands: program.Read,
		Rows: []program.Row{
			{When: "--generate-config-file"},
			{When: "cache"},
		},
	},
	{
		Names: "diff colordiff sdiff diff3 delta difft",
		Flags: "r,recursive q,brief U,unified? C= x,exclude= X,exclude-from< I,ignore-matching-lines= L,label= W,width= " +
			"from-file< to-file< o,output> diff-program! pager!",
		Style:  cmdline.Abbreviates,
		Traits: action.ReadOnly, Handler: compareFiles,
		// With an output file sdiff starts an editor.
		Rows: []program.Row{{When: "-o", Handler: compareFiles}},
	},
	{
		Names: "md5sum md5 sha224sum sha384sum b3sum sha1sum sha256sum sha512sum shasum b2sum cksum sum",
		Flags: "a,algorithm=", Traits: action.ReadOnly, Operands: program.Measured,
		Rows: []program.Row{{When: "-c|check", Traits: action.ReadOnly, Operands: program.Read}},
	},
	{Names: "stat", Flags: "c,format= printf= f?", Traits: action.ReadOnly, Operands: program.Measured},
	{
		Names: "file", Flags: "f,files-from< m,magic-file< C,compile", Style: cmdline.Abbreviates, Traits: action.ReadOnly,
		Operands: program.Measured,
		Rows:     []program.Row{{When: "--compile"}},
	},
	{
		Names:  "du dust tokei",
		Flags:  "d,max-depth= B,block-size= t,threshold= exclude= X,exclude-from< files0-from< L,H,D,dereference,dereference-args",
		Traits: action.ReadOnly, Handler: diskUsage,
	},
	{
		Names: "cloc scc", Flags: "out> report-file> o,output> sql> ignored> found> counted> categorized>",
		Traits: action.ReadOnly, Operands: program.Listed,
		Rows: []program.Row{{When: "--extract-with|vcs|strip-comments|strip-code|format-multi"}},
	},
	{
		Names: "tree", Flags: "L= P= I= o> H= T= charset= filelimit= sort= R", Traits: action.ReadOnly,
		Operands: program.Listed,
		Rows:     []program.Row{{When: "-R"}},
	},
	{
		Names:  "jq gojq jaq",
		Flags:  "arg+ argjson+ slurpfile+ rawfile+ f,from-file indent= L= args jsonargs n,null-input",
		Traits: action.ReadOnly, Handler: jq,
	},
	{
		Names:  "yq",
		Flags:  "i,inplace,in-place o,output-format= p,input-format= I,indent= from-file< s,split-exp=",
		Traits: action.ReadOnly, Handler: yq,
	},
	{Names: "tr", Traits: action.ReadOnly, Output: program.Input, Handler: translate},
	{Names: "basename", Flags: "s,suffix=", Traits: action.ReadOnly, Handler: basename},
	{Names: "dirname", Traits: action.ReadOnly, Handler: dirname},
	{Names: "realpath", Flags: "f,canonicalize e m relative-to= relative-base=", Traits: action.ReadOnly, Handler: realpath},
	{Names: "readlink greadlink", Flags: "f,canonicalize e m", Traits: action.ReadOnly, Handler: readlink},
	{Names: "which", Traits: action.ReadOnly, Handler: Which},
	{Names: "whereis", Traits: action.ReadOnly, Handler: whereis},
	{Names: "whoami", Traits: action.ReadOnly, Handler: whoami},
	{Names: "printenv", Traits: action.ReadOnly, Handler: printenv},
	{
		Names: "date gdate", Flags: "s,set= d,date= r,reference= f,file< I? j v= z=", Style: cmdline.Abbreviates,
		Traits: action.ReadOnly,
		Rows: []program.Row{
			{When: "--set"},
			{When: "* -f !-j"},
			{When: "0*|1*|2*|3*|4*|5*|6*|7*|8*|9* !-j"},
			{When: "Mon*|Tue*|Wed*|Thu*|Fri*|Sat*|Sun* !-j"},
		},
	},
	{Names: "hostname", Flags: "F,file< b,boot", Style: cmdline.Abbreviates, Traits: action.ReadOnly, Rows: []program.Row{
		{When: "*"},
		{When: "-F|b|file|boot"},
	}},
	{Names: "pidof", Traits: action.ReadOnly, Handler: findProcessesByName},
	{Names: "pgrep", Flags: "u= U= P= g= d=", Traits: action.ReadOnly, Handler: findProcesses},
	{Names: "lsof", Flags: "c= D=", Traits: action.ReadOnly, Handler: listOpenFiles, Rows: []program.Row{{When: "-D"}}},
	{Names: "netstat", Traits: action.ReadOnly, Rows: []program.Row{{When: "-z"}}},
	{Names: "ps", Traits: action.ReadOnly, Handler: listProcesses},
	{Names: "man", Flags: "P,pager! H,html? C,config-file< l,local-file X,gxditview? M,manpath=", Style: cmdline.Abbreviates, Traits: action.ReadOnly, Rows: []program.Row{
		{When: "-H|C|l|X|M"},
		{When: "... */*"},
	}},
	{Names: "uuidgen", Flags: "o>", Traits: action.ReadOnly},
	{Names: "lspci", Traits: action.ReadOnly, Rows: []program.Row{{When: "-q|Q|O"}}},
	{Names: "seq", Traits: action.ReadOnly, Handler: sequence},
	{
		Names: "sleep yes expr bc cal factor numfmt uname nproc id groups users who w uptime tty locale getconf lscpu " +
			"lsblk lsusb lsb_release getopt sw_vers df free vm_stat vmstat iostat pstree top htop lsmod " +
			"findmnt last tput clear whatis apropos",
		Traits: action.ReadOnly,
	},
}

func concatenate(c *program.Call) {
	c.Read(c.Operands...)
	switch {
	case len(c.Flags) > 0 || len(c.Operands) > 1:
	case len(c.Operands) == 1 && !c.Operands[0].Is("-"):
		c.Stdout().Set(c.Disk().Open(c.Operands[0]))
	case !c.Stdin.Closed:
		c.Stdout().Set(c.Stdin)
		c.CannotFail()
	}
}

// whereis is no mere read where a name holds shell syntax, since FreeBSD's hands it to a shell unquoted.
func whereis(c *program.Call) {
	if word.Concat(c.Operands...).ContainsAny(";&|<>`$\n" + action.Hole) {
		c.Unmark(action.ReadOnly)
	}
	Which(c)
}

// diskUsage takes a symlink for itself.
func diskUsage(c *program.Call) {
	for _, name := range program.OrHere(c.Operands) {
		if c.Has("dereference") || !c.Disk().IsLink(name) {
			c.List(name)
		}
	}
}

func ls(c *program.Call) {
	names := program.OrHere(c.Operands)
	if !c.Has("directory") {
		c.List(names...)
	}
	switch {
	case c.Has("l", "recursive", "s", "i"):
	case c.Has("directory") || !slices.ContainsFunc(names, c.Disk().IsDir):
		c.Stdout().PrintListing(names, nil)
	case len(names) == 1 && isHere(c, names[0]):
		// The names come without their folder, so they mean the same files only here.
		c.Stdout().PrintListing(names, &action.Tree{Include: []string{"./*"}, SkipsHidden: !c.Has("a", "A"), TakesFoldersWhole: true})
	}
}

func isHere(c *program.Call, folder word.Word) bool {
	resolved, _ := c.Disk().Resolve(folder)
	here, _ := c.Disk().Resolve(word.Of("."))
	return resolved == here
}

func compareFiles(c *program.Call) {
	for _, name := range c.Operands {
		if c.Has("brief") {
			c.List(name)
			continue
		}
		tree := &action.Tree{Exclude: word.Texts(c.Values("exclude")), ExcludeFlag: "--exclude=%s"}
		if !c.Has("recursive") {
			tree.Exclude = append(tree.Exclude, "*/*")
		}
		c.Touch(name, program.Reading(tree))
	}
}

func jq(c *program.Call) {
	c.Read(c.Values("slurpfile", "rawfile")...)
	switch {
	case c.Has("from-file"):
		c.Read(c.Operands...)
	case !c.Has("args", "jsonargs"):
		c.Read(c.OperandsFrom(1)...)
	}
	switch filter := c.Operand(0).Trim(" "); {
	case filter.IsEmpty() || filter.Is("."):
		c.Stdout().Produce(program.Input)
	case filter.Fits("*keys|*keys[]|*length|has(*)") && !filter.Contains(",") && !c.Has("R", "raw-input"):
		c.Stdout().Produce(program.Summary)
	default:
		printVariablesIn(c, filter)
	}
}

func yq(c *program.Call) {
	names := slices.DeleteFunc(slices.Clone(c.Operands), func(name word.Word) bool { return !c.Disk().Exists(name) })
	if c.Has("split-exp") || word.Join(c.Operands, " ").Fits("*load*(*|*system*(*") {
		c.Unmark(action.ReadOnly)
	}
	if c.Has("inplace") {
		c.Write(action.Edit, names...)
		return
	}
	c.Read(names...)
	printVariablesIn(c, c.Operand(0))
}
