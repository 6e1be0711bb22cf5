package services

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/word"
)

// NetworkClients send requests and download files.
var NetworkClients = []program.Entry{
	{
		Names: "curl",
		Flags: "o,output= O,remote-name output-dir= d,data,data-ascii,data-binary,data-urlencode,json= data-raw= F,form= " +
			"form-string= T,upload-file< H,header= X,request= u,user= A,user-agent= e,referer= b,cookie= c,cookie-jar> " +
			"D,dump-header> K,config< w,write-out= m,max-time= connect-timeout= retry= retry-delay= x,proxy= url= r,range= " +
			"C,continue-at= E,cert= key= cacert= netrc-file= resolve= unix-socket= proto= limit-rate= max-redirs= " +
			"oauth2-bearer= trace> trace-ascii> stderr> retry-max-time= url-query= U,proxy-user= noproxy= aws-sigv4= " +
			"k,insecure L,location s,silent S,show-error f,fail I,head i,include v,verbose G,get n,netrc",
		Handler: curl,
	},
	{
		Names: "wget",
		Flags: "O,output-document= o,output-file> P,directory-prefix= i,input-file< post-file< body-file< post-data= body-data= " +
			"method= header= U,user-agent= T,timeout= t,tries=",
		Style: cmdline.Abbreviates, Handler: wget,
	},
	{Names: "http https xh", Flags: "o,output> a,auth= A,auth-type= p,print= timeout= session=", Handler: httpie},
	{Names: "aria2c", Flags: "o,out= d,dir=", Handler: func(c *program.Call) { download(c, c.Value("dir"), c.Values("out")) }},
	{Names: "nc ncat netcat", Flags: "e,exec= c,sh-exec=", Rows: []program.Row{{When: "--exec|sh-exec", Handler: servesShell}}},
	{Names: "dig nslookup host ping traceroute whois", Operands: program.Ignored},
}

func curl(c *program.Call) {
	urls := slices.Concat(c.Operands, c.Values("url"))
	outward.Request(c, c.Value("request").Text(), urls, c.Values("data", "data-raw"))
	readSentFiles(c, c.Values("data", "header", "form", "url-query"))
	if c.Has("verbose") && !c.IsOutputHidden() {
		c.Show(word.Join(c.Values("header", "oauth2-bearer"), " "))
	}
	outputs := c.Values("output")
	if c.Has("remote-name") {
		for _, url := range urls {
			outputs = append(outputs, remoteName(url))
		}
	}
	download(c, c.Value("output-dir"), outputs)
}

// readSentFiles finds the files in values such as @file, name=@file;type=x and name=<file.
func readSentFiles(c *program.Call, values []word.Word) {
	for _, value := range values {
		name, file, found := value.Map(func(text string) string { return strings.Replace(text, "=<", "=@", 1) }).Cut("@")
		file, _, _ = file.Cut(";")
		if found && !name.TrimRight(":=").ContainsAny(`{"=: `) {
			c.Read(file.Trim(`"`))
		}
	}
}

func remoteName(url word.Word) word.Word {
	url, _, _ = url.Cut("?")
	return url.Map(path.Base)
}

func download(c *program.Call, folder word.Word, names []word.Word) {
	for _, name := range names {
		if !name.Is("-") {
			c.Write(action.Overwrite, program.InFolder(folder, name))
		}
	}
}

func wget(c *program.Call) {
	outward.Request(c, c.Value("method").Text(), c.Operands, c.Values("post-data", "body-data"))
	if c.Has("output-document") {
		download(c, word.Word{}, c.Values("output-document"))
		return
	}
	for _, url := range c.Operands {
		// Without -O, wget picks a new name rather than overwrite.
		c.Write(action.Edit, program.InFolder(c.Value("directory-prefix"), remoteName(url)))
	}
}

func httpie(c *program.Call) {
	method, rest := "", c.Operands
	if word.IsAmong(strings.ToUpper(c.Operand(0).Text()), "GET POST PUT PATCH DELETE HEAD OPTIONS") {
		method, rest = rest[0].Text(), rest[1:]
	}
	if len(rest) > 0 {
		outward.Request(c, method, rest[:1], rest[1:])
		readSentFiles(c, rest[1:])
	}
}

func servesShell(c *program.Call) { c.Unreadable("runs commands that come from the network") }
