package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
)

var networkTools = []program{
	{
		names: "curl", do: curl,
		flags: "o,output= O,remote-name output-dir= d,data,data-ascii,data-binary,data-urlencode,json= data-raw= F,form= form-string= T,upload-file< " +
			"H,header= X,request= u,user= A,user-agent= e,referer= b,cookie= c,cookie-jar> D,dump-header> K,config< w,write-out= m,max-time= " +
			"connect-timeout= retry= retry-delay= x,proxy= url= r,range= C,continue-at= E,cert= key= cacert= netrc-file= resolve= unix-socket= " +
			"proto= limit-rate= max-redirs= oauth2-bearer= trace> trace-ascii> stderr> retry-max-time= url-query= U,proxy-user= noproxy= aws-sigv4= " +
			"k,insecure L,location s,silent S,show-error f,fail I,head i,include v,verbose G,get n,netrc",
	},
	{
		names: "wget", style: abbreviates, do: wget,
		flags: "O,output-document= o,output-file> P,directory-prefix= i,input-file< post-file< body-file< post-data= body-data= method= header= U,user-agent= T,timeout= t,tries=",
	},
	{names: "http https xh", flags: "o,output> a,auth= A,auth-type= p,print= timeout= session=", do: httpie},
	{names: "aria2c", flags: "o,out= d,dir=", do: func(c *call) { c.download(c.value("dir"), c.values("out")) }},
	{names: "nc ncat netcat", flags: "e,exec= c,sh-exec=", rows: []row{{when: "--exec|sh-exec", do: servesShell}}},
	{names: "dig nslookup host ping traceroute whois", do: nothing},
}

func curl(c *call) {
	urls := slices.Concat(c.operands, c.values("url"))
	c.request(c.value("request"), urls, c.values("data", "data-raw"))
	for _, value := range c.values("data", "header", "form", "url-query") {
		if file, sent := sentFile(value); sent {
			c.read(file)
		}
	}
	if c.has("verbose") && !c.state.Captured() {
		c.showsSecrets(strings.Join(c.values("header", "oauth2-bearer"), " "))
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
		case method == "DELETE" && fitsWord(host+"/"+endpoint, "*:6333/collections/*|*:5984/*|*:7700/indexes/*") && strings.Count(strings.Trim(endpoint, "/"), "/") < 2,
			strings.HasSuffix(host, ":9200") && (method == "DELETE" && !strings.Contains(endpoint, "/_doc/") || strings.Contains(endpoint, "_delete_by_query")):
			c.does(database, "deletes data at "+url)
		case fitsWord(host, "*:8123|*.clickhouse.cloud*"):
			c.query(strings.Join(bodies, ";"))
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
	"api.netlify.com|api.machines.dev|api.fly.io|api.hetzner.cloud|api.linode.com|api.render.com|api.supabase.com|*.railway.app|*.railway.com|*.neon.tech|" +
	"api.planetscale.com|api.runpod.io|api.vultr.com|cloud.mongodb.com|app.terraform.io|*.firebaseio.com|*.pinecone.io"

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

func servesShell(c *call) { c.Unreadable(c.Scope, "runs commands that come from the network") }
