package reach

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
	"sayso/backend/text/mask"
	"sayso/backend/text/words"
)

// Destination is where the command's changes land, as its row or its entry finds it.
func Destination(c *program.Call) action.Destination { return locate(c, ServerOrAccount) }

// Database is Destination for a command that speaks to a database.
func Database(c *program.Call) action.Destination { return locate(c, ProjectDatabase) }

// locator returns that of the command's row, or else that of its entry. It may be nil.
func locator(c *program.Call) program.Locator {
	for _, found := range []program.Locator{c.Row().Reaches, c.Entry().Reaches, c.Program().Reaches} {
		if found != nil {
			return found
		}
	}
	return nil
}

func locate(c *program.Call, fallback program.Locator) action.Destination {
	if find := locator(c); find != nil {
		return find(c)
	}
	return fallback(c)
}

// Finder looks for destinations in the command's surroundings.
func Finder(c *program.Call) destination.Finder {
	return destination.Finder{
		Workspace: c.Workspace(), Dir: c.Env().Dir().Text(), Elsewhere: c.Machine() != nil,
		Assigned: func(name string) (string, bool) {
			// A variable that the call has unset is empty, where one that it inherits is not known.
			return Expand(c, c.Env().Assigned(name)), !c.Env().Assigned(name).IsEmpty() || c.Env().Get(name).IsEmpty()
		},
	}
}

// Expand fills in the variables that the call inherits or loads from a file, as far as
// they can be found. It serves to find destinations, and never gives a credential.
func Expand(c *program.Call, w word.Word) string {
	if w.IsKnown() {
		return w.Text()
	}
	f := destination.Finder{Workspace: c.Workspace(), Dir: c.Env().Dir().Text()}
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
func Option(c *program.Call, names ...string) string {
	for _, name := range names {
		if value := c.Value(name); !value.IsEmpty() {
			return Expand(c, value)
		}
		for i := 1; i+1 < len(c.Argv) && !c.Argv[i].Is("--"); i++ {
			if c.Argv[i].HasPrefix("-") && c.Argv[i].TrimLeft("-").Is(name) && !c.Argv[i+1].HasPrefix("-") {
				return Expand(c, c.Argv[i+1])
			}
		}
	}
	return ""
}

// Switched returns the context that an earlier command of the call has made a tool's current one, or "".
func Switched(c *program.Call, tool string) string { return c.Contexts()[tool] }

// Switch notes a tool's new current context for the commands that follow. It may be a Hole.
func Switch(c *program.Call, tool, context string) {
	c.Contexts()[tool] = context
}

// NamedServer returns the server that one of the usual flags names.
func NamedServer(c *program.Call) (to action.Destination, found bool) {
	address := Option(c, "url", "server", "host", "endpoint", "endpoint-url", "api-url", "base-url", "address", "addr",
		"registry", "repository-url", "publish-url", "bootstrap-server", "brokers")
	to = Finder(c).Host(address)
	return to, to.Local || strings.Contains(to.Name, ".")
}

// Account is the program.Locator of a service's own program: its name, and the usual flags that pick a project or an environment.
func Account(c *program.Call) action.Destination {
	name := action.ProgramName(c.Argv[0].Text())
	environment := Option(c, "env", "environment", "stage", "stack", "target")
	for _, flag := range []string{"prod", "production", "live"} {
		if c.Has(flag) {
			environment = flag
		}
	}
	to := destination.Account(name, Option(c, "profile", "context", "account", "org"), Option(c, "app", "project", "project-ref", "site"), environment)
	to.Local = c.Has("local") || words.Set("local localhost").Has(environment) || strings.HasSuffix(name, "local") // LocalStack's wrappers
	return to
}

// ServerOrAccount is the program.Locator of a program that can be pointed at any server of its kind.
func ServerOrAccount(c *program.Call) action.Destination {
	to := Account(c)
	if server, found := NamedServer(c); found {
		return server
	}
	prefix := strings.ToUpper(strings.ReplaceAll(to.Name, "-", "_"))
	if address := Finder(c).Variable(prefix+"_ADDR", prefix+"_HTTP_ADDR", prefix+"_URL", prefix+"_HOST", prefix+"_SERVER"); address != "" {
		return Finder(c).Host(address)
	}
	return to
}

// ProjectDatabase is the program.Locator of a framework or a migration tool.
func ProjectDatabase(c *program.Call) action.Destination {
	environment := Option(c, "env", "environment", "settings")
	for _, arg := range c.Argv[1:] {
		if name, value, attached := arg.Cut("="); attached && name.Fits("-*|*_URL") {
			arg = value
		} else if attached && name.Fits("*_ENV") {
			environment = Expand(c, value)
		}
		if to, found := Connection(c, arg); found {
			return to
		}
	}
	if to, found := Connection(c, c.Env().Assigned("DATABASE_URL")); found && !to.Local {
		return to
	}
	to := Finder(c).ProjectDatabase(environment)
	isTest := words.Set("test testing").Has(cmp.Or(environment, Finder(c).Variable("RAILS_ENV", "MIX_ENV", "NODE_ENV", "APP_ENV")))
	if to.Local && to.Part == "" && isTest {
		to.Part = "test"
	}
	return to
}

// Connection returns the database that a word names as a connection string.
func Connection(c *program.Call, arg word.Word) (to action.Destination, found bool) {
	text := Expand(c, arg)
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
	return Finder(c).Connection(text)
}
