package mcp

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/forge"
	"sayso/backend/analysis/inline/sql"
	"sayso/backend/analysis/verb"
	"sayso/backend/analysis/web"
	"sayso/backend/text/words"
)

// The tools whose arguments say what happens elsewhere: queries, requests, and work at a forge.

const databases words.Set = "sql db database postgres postgresql pg mysql mariadb mssql sqlite duckdb clickhouse bigquery snowflake " +
	"redshift oracle neo4j cypher d1 supabase neon planetscale turso dbhub motherduck cockroachdb databricks"

// asQuery takes a tool that is given SQL or GraphQL.
func (c *call) asQuery() bool {
	query := c.text("query queries mutation document")
	if web.IsGraphQL(query) && !gjson.Valid(query) && (c.mentions("graphql gql") || c.phrase.Runs()) {
		c.contact(action.Contact{To: c.destination(), Does: "reads data"})
		for _, p := range web.Mutations(query) {
			c.phrase = p
			c.byVerb()
		}
		return true
	}
	statements := c.texts("sql sqlquery sqlstatement sqlstatements statement statements migrationsql ddl cypher")
	if c.mentions("sql psql") {
		statements = append(statements, c.texts("command")...)
	}
	isForWords := c.mentions("search docs documentation log logs") && !c.mentions("sql")
	takesSQL := !isForWords && (c.phrase.Runs() || c.mentions("query migration sql cypher"))
	if takesSQL && (web.IsSQL(query) || c.mentions(databases) && !gjson.Valid(query)) {
		statements = append(statements, c.texts("query queries")...)
	}
	if len(statements) == 0 {
		return false
	}
	to := c.destination()
	if named, found := c.finder.Connection(c.text("connectionstring dsn databaseurl")); found {
		to = named
	} else if c.serverIs("sqlite") {
		to = c.finder.Database("", "")
	}
	text := strings.Join(statements, ";\n")
	contact := destination.Running(sql.Statements(text, sql.AnyDialect), text, to)
	if p := c.phrase; p.Firm() && p.Effect > contact.Effect {
		contact.Effect, contact.Does = p.Effect, p.String()
	}
	if c.phrase.Verb == "explain" && !c.isTrue("analyze") {
		contact = action.Contact{To: to, Does: "explains a query"}
	}
	c.contact(contact)
	return true
}

const httpMethods words.Set = "GET HEAD OPTIONS POST PUT PATCH DELETE"

// asRequest takes a tool that is an HTTP client.
func (c *call) asRequest() bool {
	url, path := c.text("url uri"), c.text("path endpoint")
	method := strings.ToUpper(c.text("method httpmethod"))
	if named := strings.ToUpper(c.phrase.Verb); method == "" && httpMethods.Has(named) &&
		c.mentions("http rest api playwright curl") && url != "" {
		method = named
	}
	isFetch := method == "" && strings.Contains(url, "://") && (c.phrase.Reads() || c.mentions("http curl") && c.phrase.Effect < action.Sends)
	if !isFetch && (!httpMethods.Has(method) || url+path == "" || c.phrase.Firm() &&
		!httpMethods.Has(strings.ToUpper(c.phrase.Verb)) && !c.phrase.Reads() && !c.mentions("request")) {
		return false
	}
	request := web.Request{Method: method, URL: cmp.Or(url, path), Body: c.get("body data json payload").String()}
	c.get("headers").ForEach(func(name, value gjson.Result) bool {
		request.Headers = append(request.Headers, name.Str+": "+value.Str)
		return true
	})
	if !strings.Contains(request.URL, "://") {
		request.URL = "https://" + action.Hole + "/" + strings.TrimPrefix(request.URL, "/")
	} else {
		c.request(action.OpFetch, request.URL)
	}
	result := request.Result(c.finder)
	if result.To.Name == action.Hole {
		result.To = c.destination()
	}
	c.work(result.Work)
	if result.Leak != nil {
		c.Work = append(c.Work, forge.Work{Contact: *result.Leak})
	}
	return true
}

// asForge takes a tool of a forge, so that it meets the same rules as the forge's command line.
func (c *call) asForge() bool {
	owner, name := c.text("owner workspace"), c.text("repo repository reposlug projectid projectpath")
	isForge := c.mentions("github gitlab gitea forgejo bitbucket") || owner != "" && c.text("repo") != ""
	p := c.phrase
	if !isForge || !p.Known() || p.Reads() && c.showsCredential() {
		return false
	}
	if name = strings.Trim(owner+"/"+strings.ReplaceAll(name, "%2F", "/"), "/"); !strings.Contains(name, "/") {
		name = "" // a number, which does not say whose project it is
	}
	host := "github.com"
	if !c.mentions("github") {
		host = cmp.Or(c.finder.Repository("", "").Name, c.server)
	}
	in := c.finder.Repository(name, host)
	object := verb.Singular(strings.Join(p.Object, " "))
	branch := forge.Branch{Name: c.text("branch branchname"), Forces: c.isTrue("force")}
	switch {
	case p.Runs():
		c.work(forge.Doing(c.finder, p, in).OfWorkflow(c.text("workflowid")))
	case p.Reads() || object != "file" && object != "branch" && !strings.HasSuffix(object, " file"):
		c.work(forge.Doing(c.finder, p, in))
	case object == "branch" && branch.Name == "":
		branch.Name = action.Hole
		fallthrough
	default:
		branch.Deletes = object == "branch" && p.Effect == action.Deletes
		c.work(forge.Committing(c.finder, branch, in))
	}
	return true
}
