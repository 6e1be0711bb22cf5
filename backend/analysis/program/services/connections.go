package services

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// How the clients of databases find their servers.

// connection returns the database that a connection string among the arguments names.
func connection(c *program.Call) (action.Destination, bool) {
	for _, arg := range append(c.Values("dbname", "url", "uri"), c.Operand(0), c.Operand(1)) {
		if to, found := reach.Connection(c, arg); found && (!arg.Contains(" ") || arg.Fits("host=*|dbname=*|user=*|port=*")) {
			return to, true
		}
	}
	return reach.Connection(c, word.Of(reach.Option(c, "url", "uri", "db-url")))
}

// serverOf is for a client whose flags are named "host" and "dbname". The rest is what it falls back on.
func serverOf(c *program.Call, host, name string) action.Destination {
	host = cmp.Or(reach.Option(c, "host", "server"), host)
	if to, found := connection(c); found && (!to.Local || host == "" || c.Operand(0).Contains("://")) {
		return to
	} else if found {
		return reach.Finder(c).Database(host, to.Part)
	}
	return reach.Finder(c).Database(host, cmp.Or(reach.Option(c, "dbname"), name))
}

func databaseServer(c *program.Call) action.Destination { return serverOf(c, "", "") }

func postgresServer(c *program.Call) action.Destination {
	f := reach.Finder(c)
	_, service, _ := strings.Cut(c.Value("dbname").Or(c.Operand(0)).Text(), "service=")
	if service = cmp.Or(service, f.Variable("PGSERVICE")); destination.IsDeployed(service) {
		return action.Destination{Kind: action.Database, Name: strings.Fields(service)[0]}
	}
	return serverOf(c, f.Variable("PGHOST", "PGHOSTADDR"), cmp.Or(reach.Expand(c, c.Operand(0)), f.Variable("PGDATABASE")))
}

func mysqlServer(c *program.Call) action.Destination {
	if login := reach.Option(c, "login-path", "defaults-group-suffix"); destination.IsDeployed(login) && !c.Has("host") {
		return action.Destination{Kind: action.Database, Name: login}
	}
	return serverOf(c, reach.Finder(c).Variable("MYSQL_HOST"), reach.Expand(c, c.LastOperand()))
}

// serverInOperand is for a client whose first operand may be "host", "host/name" or "user@host/name".
func serverInOperand(c *program.Call) action.Destination {
	if text := reach.Expand(c, c.Operand(0)); strings.ContainsAny(text, "./@") && !strings.Contains(text, " ") &&
		!c.Operand(0).Fits("*.js|*.sql|@*") {
		a := destination.Parse(strings.TrimLeft(text[strings.LastIndexByte(text, '@')+1:], "/"))
		return serverOf(c, a.Host, strings.Trim(a.Path, "/"))
	}
	return serverOf(c, "", reach.Expand(c, c.Operand(0)))
}

func databaseFile(c *program.Call) action.Destination {
	if c.Operand(0).HasPrefix("md:") {
		return destination.Account("motherduck", c.Operand(0).TrimPrefix("md:").Text())
	}
	name := reach.Expand(c, c.Operand(0))
	return reach.Finder(c).Database("", name[strings.LastIndexByte(name, '/')+1:])
}

// laravelDatabase falls back on .env where the environment has no file of its own, as Laravel does.
func laravelDatabase(c *program.Call) action.Destination {
	to := reach.ProjectDatabase(c)
	if environment := reach.Option(c, "env"); to.Local && environment != "" && !c.Disk().Exists(word.Of(".env."+environment)) {
		return reach.Finder(c).ProjectDatabase("")
	}
	return to
}

const (
	redisReads = "GET MGET GETRANGE STRLEN EXISTS TYPE TTL PTTL KEYS SCAN RANDOMKEY DBSIZE DUMP OBJECT MEMORY INFO PING ECHO TIME ROLE " +
		"HGET HMGET HGETALL HKEYS HVALS HLEN HEXISTS HSCAN LRANGE LLEN LINDEX LPOS SMEMBERS SISMEMBER SCARD SSCAN SINTER SUNION SDIFF " +
		"SRANDMEMBER ZRANGE ZREVRANGE ZRANGEBYSCORE ZREVRANGEBYSCORE ZSCORE ZCARD ZCOUNT ZRANK ZREVRANK ZSCAN XRANGE XREVRANGE XLEN XREAD " +
		"XINFO XPENDING PFCOUNT BITCOUNT GETBIT GEOPOS GEODIST GEOSEARCH MONITOR SUBSCRIBE PSUBSCRIBE PUBSUB LASTSAVE LATENCY COMMAND " +
		"SELECT AUTH HELLO QUIT EXIT MULTI EXEC JSON.GET JSON.TYPE FT.SEARCH FT.INFO FT.AGGREGATE FT._LIST TS.GET TS.RANGE"
	// redisViews make a read of a command that has subcommands, as in CONFIG GET.
	redisViews   = "GET LIST INFO NODES SLOTS SHARDS LEN WHOAMI ID MASTERS"
	redisGroups  = "CONFIG CLIENT CLUSTER SLOWLOG ACL MODULE FUNCTION SENTINEL"
	redisDeletes = "DEL UNLINK GETDEL HDEL SREM ZREM LREM LTRIM XDEL XTRIM JSON.DEL FT.DROPINDEX"
)

func redis(c *program.Call) {
	input, _ := c.Input()
	lines := append(strings.Split(input.Text(), "\n"), word.Join(c.Operands, " ").Text())
	if c.Has("eval") {
		lines = append(lines, "EVAL")
	}
	contact := action.Contact{To: reach.Database(c), Does: "reads", Target: strings.Join(lines, "\n")}
	for _, line := range lines {
		fields := append(strings.Fields(strings.ToUpper(line)), "", "")
		line = strings.ToUpper(strings.TrimSpace(line))
		effect := action.Changes
		switch {
		case word.Fits(line, "FLUSHALL*|FLUSHDB*|SHUTDOWN*|CLUSTER RESET*|EVAL *FLUSH*|EVAL *'DEL'*'KEYS'*|DEL "+action.Hole+"|UNLINK "+action.Hole):
			c.HarmBy(action.DestroysData, "runs "+line+" on Redis")
			effect, contact.Wholesale = action.Deletes, true
		case line == "", word.IsAmong(fields[0], redisReads), word.IsAmong(fields[0], redisGroups) && word.IsAmong(fields[1], redisViews):
			continue
		case word.IsAmong(fields[0], redisDeletes):
			effect = action.Deletes
		}
		if effect > contact.Effect {
			contact.Effect, contact.Does = effect, "runs "+fields[0]
		}
	}
	reach.Add(c, contact)
}

// migrates follows a migration tool's command that no row knows. Many of them only write or show files.
func migrates(c *program.Call) {
	c.ReadNamedFiles()
	var leading []string
	for _, operand := range c.Operands[:min(len(c.Operands), 4)] {
		if !operand.ContainsAny("/=.") {
			leading = append(leading, word.Texts(operand.Fields(":-_"))...)
		}
	}
	const (
		applying = "up upgrade deploy apply push seed run load latest dev resolve stamp force redo baseline repair update sync import execute"
		showing  = "status current history heads branches version info show list ls validate verify check diff pull introspect inspect " +
			"lint hash studio dump plan pending log help export console debug docs deps"
		authoring = "new generate gen make revision init create add codegen merge squash format"
	)
	// The first word that says anything counts, since a migration's name may follow.
	at := slices.IndexFunc(leading, func(w string) bool { return word.IsAmong(w, applying+" "+showing+" "+authoring) })
	makesDatabase := at > 0 && leading[at] == "create" && word.IsAmong(leading[at-1], "db database schema")
	onlyPrints := c.Has("sql", "pretend", "create-only", "dryRun") || c.Operand(0).Fits("*-sql|*SQL")
	switch {
	case len(c.Operands) == 0, at >= 0 && word.IsAmong(leading[at], authoring) && !makesDatabase:
	case onlyPrints, at >= 0 && (word.IsAmong(leading[at], showing) || word.IsAmong(leading[len(leading)-1], "status list")):
		reach.Add(c, action.Contact{To: reach.Database(c), Does: "reads"})
	default:
		reach.Add(c, action.Contact{To: reach.Database(c), Effect: action.Changes, Does: "runs " + reach.Summary(c)})
	}
}
