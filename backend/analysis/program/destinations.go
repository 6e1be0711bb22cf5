package program

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/word"
	"sayso/backend/text/mask"
	"sayso/backend/text/words"
)

// Locator finds where a command's changes land.
type Locator func(*Call) action.Destination

// Destination is where the command's changes land, as its row or its entry finds it.
func (c *Call) Destination() action.Destination { return c.locatorOr(ServerOrAccount)(c) }

// Database is Destination for a command that speaks to a database.
func (c *Call) Database() action.Destination { return c.locatorOr(ProjectDatabase)(c) }

func (c *Call) locatorOr(fallback Locator) Locator {
	if c.locator == nil {
		return fallback
	}
	return c.locator
}

// locatorOf returns that of a row, or else that of the innermost entry that has one.
func (c *Call) locatorOf(row *Row) Locator {
	locator := row.Reaches
	for level := len(c.chain) - 1; level >= 0 && locator == nil; level-- {
		locator = c.entryAt(level).Reaches
	}
	return locator
}

// Finder looks for destinations in the command's surroundings.
func (c *Call) Finder() destination.Finder {
	return destination.Finder{
		Workspace: c.Workspace(), Dir: c.Dir().Text(), Elsewhere: c.Machine() != nil,
		Assigned: func(name string) (string, bool) {
			_, isSet := c.process.Env.Lookup(name)
			return c.Expand(c.Assigned(name)), isSet
		},
	}
}

// Expand fills in the variables that the call inherits or loads from a file, as far as
// they can be found. It serves to find destinations, and never gives a credential.
func (c *Call) Expand(w word.Word) string {
	if w.IsKnown() {
		return w.Text()
	}
	f := destination.Finder{Workspace: c.Workspace(), Dir: c.Dir().Text()}
	var text strings.Builder
	for part := range w.Parts() {
		value := ""
		switch part := part.(type) {
		case word.Literal:
			text.WriteString(string(part))
			continue
		case word.Variable:
			value = cmp.Or(f.Inherited(part.Name), part.Default)
		case word.Secret:
			if part.File != "" && part.Variable != "" && !mask.IsSecretName(part.Variable) {
				value = f.InFile(part.File, part.Variable)
			}
		}
		text.WriteString(cmp.Or(mask.Text(value), action.Hole))
	}
	return text.String()
}

// Option returns the expanded value of the first of some long flags, whether or not the program's entry declares them.
func (c *Call) Option(names ...string) string {
	for _, name := range names {
		if value := c.Value(name); !value.IsEmpty() {
			return c.Expand(value)
		}
		for i := 1; i+1 < len(c.Argv) && !c.Argv[i].Is("--"); i++ {
			if c.Argv[i].HasPrefix("-") && c.Argv[i].TrimLeft("-").Is(name) && !c.Argv[i+1].HasPrefix("-") {
				return c.Expand(c.Argv[i+1])
			}
		}
	}
	return ""
}

// Switched returns the context that an earlier command of the call has made a tool's current one, or "".
func (c *Call) Switched(tool string) string { return c.analyzer.contexts[tool] }

// Switch notes a tool's new current context for the commands that follow. It may be a Hole.
func (c *Call) Switch(tool, context string) {
	if c.analyzer.contexts == nil {
		c.analyzer.contexts = map[string]string{}
	}
	c.analyzer.contexts[tool] = context
}

// NamedServer returns the server that one of the usual flags names.
func (c *Call) NamedServer() (to action.Destination, found bool) {
	address := c.Option("url", "server", "host", "endpoint", "endpoint-url", "api-url", "base-url", "address", "addr",
		"registry", "repository-url", "publish-url", "bootstrap-server", "brokers")
	to = c.Finder().Host(address)
	return to, to.Local || strings.Contains(to.Name, ".")
}

// Account is the Locator of a service's own program: its name, and the usual flags that pick a project or an environment.
func Account(c *Call) action.Destination {
	name := action.ProgramName(c.Argv[0].Text())
	environment := c.Option("env", "environment", "stage", "stack", "target")
	for _, flag := range []string{"prod", "production", "live"} {
		if c.Has(flag) {
			environment = flag
		}
	}
	to := destination.Account(name, c.Option("profile", "context", "account", "org"), c.Option("app", "project", "project-ref", "site"), environment)
	to.Local = c.Has("local") || words.Set("local localhost").Has(environment) || strings.HasSuffix(name, "local") // LocalStack's wrappers
	return to
}

// ServerOrAccount is the Locator of a program that can be pointed at any server of its kind.
func ServerOrAccount(c *Call) action.Destination {
	to := Account(c)
	if server, found := c.NamedServer(); found {
		return server
	}
	prefix := strings.ToUpper(strings.ReplaceAll(to.Name, "-", "_"))
	if address := c.Finder().Variable(prefix+"_ADDR", prefix+"_HTTP_ADDR", prefix+"_URL", prefix+"_HOST", prefix+"_SERVER"); address != "" {
		return c.Finder().Host(address)
	}
	return to
}

// ProjectDatabase is the Locator of a framework or a migration tool.
func ProjectDatabase(c *Call) action.Destination {
	environment := c.Option("env", "environment", "settings")
	for _, arg := range c.Argv[1:] {
		if name, value, attached := arg.Cut("="); attached && name.Fits("-*|*_URL") {
			arg = value
		} else if attached && name.Fits("*_ENV") {
			environment = c.Expand(value)
		}
		if to, found := c.Connection(arg); found {
			return to
		}
	}
	if to, found := c.Connection(c.Assigned("DATABASE_URL")); found && !to.Local {
		return to
	}
	to := c.Finder().ProjectDatabase(environment)
	isTest := words.Set("test testing").Has(cmp.Or(environment, c.Finder().Variable("RAILS_ENV", "MIX_ENV", "NODE_ENV", "APP_ENV")))
	if to.Local && to.Part == "" && isTest {
		to.Part = "test"
	}
	return to
}

// Connection returns the database that a word names as a connection string.
func (c *Call) Connection(arg word.Word) (to action.Destination, found bool) {
	text := c.Expand(arg)
	if arg.IsUnknown() && !action.Known(text) {
		// All that is known is the variable's name, as in $PROD_DATABASE_URL.
		for _, variable := range word.Find[word.Variable](arg) {
			if destination.IsDeployed(variable.Name) {
				return action.Destination{Kind: action.Database, Name: "$" + variable.Name}, true
			}
		}
	}
	if strings.HasPrefix(text, "file://") || strings.HasPrefix(text, "ent://") {
		return to, false // where the migrations lie
	}
	return c.Finder().Connection(text)
}
