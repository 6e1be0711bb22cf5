package destination

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/verb"
	"sayso/backend/text/words"
)

// Database returns the destination of a database on a host. Where no host can be found, it counts as local.
func (f Finder) Database(host, name string) action.Destination {
	to := action.Destination{Kind: action.Database, Name: "localhost", Part: name, Local: true}
	// Of several hosts, any may answer.
	for one := range strings.SplitSeq(host, ",") {
		isSocket := strings.HasPrefix(one, "/") || strings.HasPrefix(one, "%2f")
		isPort := strings.Trim(one, "0123456789") == ""
		if isSocket || isPort || one == action.Hole || one == "." || strings.HasPrefix(one, "(local") {
			continue
		}
		if found := f.Host(strings.TrimPrefix(one, "tcp:")); !found.Local {
			to.Name, to.Local = found.Name, false
			break
		}
	}
	return to
}

// Connection returns the database that a connection string names: a URL, "host=a dbname=b",
// "Server=a;Database=b", "user@tcp(host)/name" or a file. Found is false for any other text.
func (f Finder) Connection(text string) (to action.Destination, found bool) {
	text = strings.TrimPrefix(text, "jdbc:")
	if _, rest, isGo := strings.Cut(text, "@tcp("); isGo {
		text = "mysql://" + strings.Replace(rest, ")", "", 1)
	}
	scheme, file, _ := strings.Cut(text, ":")
	switch {
	case strings.HasPrefix(scheme, "sqlite") || scheme == "file" || scheme == "duckdb" || scheme == "h2":
		return f.Database("", strings.TrimLeft(file, "/")), true
	case strings.Contains(text, "://"):
		text, properties, _ := strings.Cut(text, ";")
		a := Parse(withoutPassword(text))
		host := cmp.Or(keyword(a.Query, hostKeywords), a.Host)
		return f.Database(host, cmp.Or(strings.Trim(a.Path, "/"), keyword(properties, nameKeywords))), true
	default:
		host, name := keyword(text, hostKeywords), keyword(text, nameKeywords)
		return f.Database(host, name), host != "" || name != ""
	}
}

// withoutPassword keeps a password that holds a slash or a question mark from being taken, and shown, for a host.
func withoutPassword(url string) string {
	scheme, rest, _ := strings.Cut(url, "://")
	return scheme + "://" + rest[strings.LastIndexByte(rest, '@')+1:]
}

const (
	hostKeywords words.Set = "host hostaddr server source address"
	nameKeywords words.Set = "dbname database databasename catalog"
)

func keyword(text string, names words.Set) string {
	for pair := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ' ' || r == ';' || r == '&' }) {
		if name, value, _ := strings.Cut(pair, "="); names.Has(strings.ToLower(name[strings.LastIndexByte(name, ':')+1:])) {
			return unquoted(value)
		}
	}
	return ""
}

// ProjectDatabase returns the database that a framework or a migration tool finds for itself.
// Environment is the one that the command names, such as "production", or "".
func (f Finder) ProjectDatabase(environment string) action.Destination {
	environment = cmp.Or(environment, f.Variable("RAILS_ENV", "MIX_ENV", "APP_ENV", "NODE_ENV", "FLASK_ENV", "ASPNETCORE_ENVIRONMENT"))
	_, settings, _ := strings.Cut(f.Variable("DJANGO_SETTINGS_MODULE"), "settings")
	environment = cmp.Or(environment, strings.Trim(settings, "._"))

	to, found := f.Connection(f.Setting(environment, "DATABASE_URL", "DB_URL", "DATABASE_URI", "POSTGRES_URL", "DIRECT_URL", "MONGODB_URI",
		"MONGO_URL", "SQLALCHEMY_DATABASE_URI", "GOOSE_DBSTRING", "FLYWAY_URL", "LIQUIBASE_COMMAND_URL", "SPRING_DATASOURCE_URL"))
	if !found || to.Local {
		host := f.Setting(environment, "DB_HOST", "DATABASE_HOST", "POSTGRES_HOST", "PGHOST", "MYSQL_HOST")
		name := f.Setting(environment, "DB_DATABASE", "DB_NAME", "DATABASE_NAME", "POSTGRES_DB", "PGDATABASE")
		if byParts := f.Database(host, name); !found || !byParts.Local {
			to = byParts
		}
	}
	// The framework's own configuration knows the server of such an environment, and it is not this machine.
	if to.Local && IsDeployed(environment) && f.Variable("DATABASE_URL", "DB_HOST") == "" {
		return action.Destination{Kind: action.Database, Name: strings.ToLower(environment)}
	}
	return to
}

// IsDeployed reports whether a name is that of an environment that others use, as prod and staging-eu are.
func IsDeployed(name string) bool {
	return words.Set("prod production prd live staging stage stg preprod uat").HasAny(verb.Words(name))
}

// IsDisposable reports whether a database lies on this machine and exists for tests.
func IsDisposable(to action.Destination) bool {
	return to.Local && slices.ContainsFunc(verb.Words(to.Part), words.Set("test tests testing testdb e2e tmp temp scratch shadow memory").Has)
}
