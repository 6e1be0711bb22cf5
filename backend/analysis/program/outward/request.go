package outward

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/git"
	"sayso/backend/analysis/word"
)

// Request adds the fetches of an HTTP client, and judges the well-known APIs that it may call.
func Request(c *program.Call, method string, urls, bodies []word.Word) {
	for _, target := range urls {
		if file, isFile := target.CutPrefix("file://"); isFile {
			c.Read(file)
			continue
		}
		c.Fetch(target)
		url := target.Text()
		rest := url[strings.Index(url+"://", "://"):]
		host, endpoint, _ := strings.Cut(cmp.Or(strings.TrimPrefix(rest, "://"), url), "/")
		method = strings.ToUpper(method)
		switch {
		case host == "api.github.com" || strings.HasPrefix(endpoint, "api/v4/"):
			ForgeRequest(c, cmp.Or(method, "GET"), "/"+endpoint, nil)
		case method == "DELETE" && word.Fits(host+"/"+endpoint, "*:6333/collections/*|*:5984/*|*:7700/indexes/*") && strings.Count(strings.Trim(endpoint, "/"), "/") < 2,
			strings.HasSuffix(host, ":9200") && (method == "DELETE" && !strings.Contains(endpoint, "/_doc/") || strings.Contains(endpoint, "_delete_by_query")):
			c.HarmBy(action.DestroysData, "deletes data at "+url)
		case word.Fits(host, "*:8123|*.clickhouse.cloud*"):
			Query(c, word.Join(bodies, ";"))
		case method == "DELETE" && word.Fits(host, cloudAPIs):
			c.HarmBy(action.DestroysInfrastructure, "deletes "+url)
		case strings.Contains(endpoint, "graphql") && word.Fits(host, cloudAPIs) && word.Join(bodies, " ").Fits("*mutation*elete*"):
			c.HarmBy(action.DestroysInfrastructure, "deletes something through "+host)
		case word.Fits(endpoint, "*iam/security-credentials/?*|*service-accounts/*/token*"):
			c.HarmBy(action.PrintsCredentials, "prints the machine's cloud credentials")
		}
	}
}

const cloudAPIs = "*.googleapis.com|*.amazonaws.com|management.azure.com|api.cloudflare.com|api.digitalocean.com|api.heroku.com|" +
	"api.vercel.com|api.netlify.com|api.machines.dev|api.fly.io|api.hetzner.cloud|api.linode.com|api.render.com|" +
	"api.supabase.com|*.railway.app|*.railway.com|*.neon.tech|api.planetscale.com|api.runpod.io|api.vultr.com|" +
	"cloud.mongodb.com|app.terraform.io|*.firebaseio.com|*.pinecone.io"

// ForgeRequest judges a request to a forge's REST API by its method and path.
func ForgeRequest(c *program.Call, method, endpoint string, fields []string) {
	endpoint, _, _ = strings.Cut(endpoint, "?")
	_, branch, isBranch := strings.Cut(endpoint, "/git/refs/heads/")
	switch {
	case method == "GET" || method == "HEAD":
	case method == "DELETE" && isBranch:
		c.Harm(action.PushDelete)
	case method == "DELETE" && !word.Fits(endpoint, "*/comments/*|*/reactions*|*/labels/*|*/requested_reviewers|*/assignees|*/reviews/*|*/caches*|*/subscription|*/starred/*"):
		c.HarmBy(action.DestroysHosted, "deletes "+endpoint)
	case isBranch:
		git.Push(c, "origin", "a commit", branch)
		if slices.Contains(fields, "force=true") {
			c.Harm(action.ForcePush)
		}
	case word.Fits(endpoint, "*repos/*/contents/*"):
		branch := git.DefaultBranches(c, "origin")[0]
		for _, field := range fields {
			if named, found := strings.CutPrefix(field, "branch="); found {
				branch = named
			}
		}
		git.Push(c, "origin", "a commit", branch)
	case word.Fits(endpoint, "*/pulls/*/merge|*/merge_requests/*/merge|*/merges"):
		git.MergeIntoDefault(c, "a pull request")
	case word.Fits(endpoint, "*/protection*|*/rulesets*|*/transfer"), slices.ContainsFunc(fields, func(field string) bool { return word.Fits(field, "private=false|visibility=*|archived=true") }):
		c.HarmBy(action.DestroysHosted, "changes "+endpoint)
	}
}
