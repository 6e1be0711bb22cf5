package inline

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

const (
	queryMethods words.Set = "execute executemany executescript exec_driver_sql exec exec_params execute_batch prepare query sql unsafe raw " +
		"statement unprepared $executeRaw $executeRawUnsafe $queryRaw $queryRawUnsafe read_sql read_sql_query " +
		"pg_query mysqli_query dbExecute dbGetQuery dbSendQuery"
	// connectionQueryMethods have names too common to count on anything but a connection.
	connectionQueryMethods words.Set = "do run all fetch fetchrow fetchval select multi_query selectall_arrayref selectrow_array"

	connectors words.Set = "connect Connect connection create_engine create_async_engine create_pool createPool createConnection createClient " +
		"from_url new open drizzle neon knex sessionmaker"
	connectionClasses words.Set = "Client Pool Connection Database DatabaseSync MongoClient AsyncIOMotorClient Redis StrictRedis Sequelize " +
		"PrismaClient PDO mysqli Session AsyncSession ConnectionPool"
)

// dataCalls are what drivers, document stores and ORMs have in common across languages.
// They count on any receiver, since the connection is often made in a file that is not read.
var dataCalls = []knownCall{
	{names: queryMethods, when: mayQuery, do: queries},
	{names: "dropDatabase drop_database drop_collection dropCollection delete_collection drop_all drop_table dropTable dropTableIfExists " +
		"flushAll flushDb flushall flushdb volumes.prune", do: destroys},
	{names: "delete_table delete_bucket delete_db_instance delete_db_cluster delete_stack delete_cluster delete_volume terminate_instances",
		when: isOffline, do: destroys},
	{names: "delete_all destroy_all update_all objects.all.delete query.delete table.delete table.truncate", when: hasNoWhere, do: destroys},
	{names: "deleteMany delete_many updateMany update_many", when: hasEmptyFilter, do: destroys},
	{names: "drop remove", when: emptiesCollection, do: destroys},
	{names: "sequelize.sync Sequelize.sync destroy", when: isForced, do: destroys},

	// These only count on a connection.
	{
		names: "insert insert_one insert_many insertOne insertMany update update_one update_many updateOne updateMany replace_one replaceOne upsert " +
			"create createMany bulk_write bulkWrite find_one_and_update findOneAndUpdate create_all create_index createIndex to_sql add add_all " +
			"set setex mset hset hSet hmset lpush lPush rpush rPush sadd sAdd zadd zAdd incr decr expire publish xadd",
		when: isOnConnection, do: changesData,
	},
	{
		names: "delete del delete_one delete_many deleteOne deleteMany find_one_and_delete findOneAndDelete drop_index dropIndex remove hdel srem zrem",
		when:  isOnConnection, do: deletesData,
	},
	{names: "find find_one findOne findMany findFirst findUnique aggregate fetchone fetchall fetchmany hgetall", do: givesRows},
}

// onDatabase opens connections, and runs the queries that only a connection would.
func (c *call) onDatabase() bool {
	switch self := c.callee.client; {
	case !self.connected && (connectors.Has(c.method) || connectionClasses.Has(c.method) || c.isDirect()) && !picksTable(c):
		c.openDatabase()
	case !self.connected && self.Service == "duckdb" && queryMethods.Has(c.method):
		c.connect(":memory:") // the module itself queries a database in memory
	case !self.connected:
		c.result.client = nil
		return false
	case (connectionQueryMethods.Has(c.method) || c.spelled != "") && isSQL(c.first().text):
		queries(c)
	default:
		return false
	}
	return true
}

// picksTable tells knex("users") from a call that is given a connection string or settings.
func picksTable(c *call) bool {
	name := c.first().text
	return c.callee.client.Service == "" && name != "" && action.Known(name) && !strings.Contains(name, ":")
}

func (c *call) openDatabase() {
	if given := c.connection(); given != nil {
		c.result.client = given
		return
	}
	address := strings.TrimPrefix(c.args.address(c.callee.client.Service), "sqlite:///")
	if address == "" && c.callee.client.Service == "duckdb" || address == "sqlite://" || strings.HasSuffix(address, ":memory:") {
		address = ":memory:"
	}
	c.databases = append(c.databases, c.connect(address))
}

// address returns the connection string among a call's arguments, or makes one from a host and a database.
func (a arguments) address(service string) string {
	if nested := a.option("connection"); nested.key != "" {
		a = arguments{nested.withKey("")}
	}
	if whole := a.option("dsn conninfo connectionstring url uri datasourceurl filename storage"); whole.key != "" {
		return whole.text
	}
	host, name := a.option("host hostname server"), a.option("dbname database db")
	switch first := a.at(0, ""); {
	case strings.Contains(host.text, "://"):
		return host.text
	case host.key != "":
		return cmp.Or(service, "db") + "://" + host.text + "/" + name.text
	case !first.isMissing() && !first.isObject():
		return first.text
	case service == "sqlite" || service == "duckdb":
		return name.text
	case name.key != "":
		return cmp.Or(service, "db") + ":///" + name.text
	default:
		return ""
	}
}

// connection returns the one on which a call is made, or which it is given.
func (c *call) connection() *client {
	for _, v := range slices.Concat([]value{c.callee}, c.args) {
		for _, candidate := range slices.Concat([]value{v}, v.items[:min(len(v.items), 8)]) {
			if candidate.client.is(databaseClient) && candidate.client.connected {
				return candidate.client
			}
		}
	}
	return nil
}

// noteData notes an effect on the call's connection.
func (c *call) noteData(kind EffectKind, word string) *finding {
	found := c.note(kind, word)
	// A receiver with no name of its own is a parameter or a field. One with a name was made elsewhere.
	root, _, _ := strings.Cut(c.callee.name, ".")
	found.client, found.onAnyConnection = c.connection(), words.Set("self this $this").Has(root) || root == ""
	if c.callee.client.is(serviceClient) {
		found.client = c.callee.client
	}
	return found
}

func isOnConnection(c *call) bool {
	return c.connection() != nil && (c.callee.client != nil || c.method == "to_sql" || c.method == "create_all")
}

// statement is the argument that holds the SQL.
func (c *call) statement() value {
	first := c.args.at(0, "sql query statement")
	if first.client.is(databaseClient) && first.client.connected {
		return c.args.at(1, "")
	}
	if first.isObject() {
		return first.entry("text sql")
	}
	return first
}

// mayQuery leaves out a regular expression's exec, and an ORM's query of a class.
func mayQuery(c *call) bool {
	_, argument := cutLast(c.statement().name)
	isClass := isCapitalised(argument) && strings.ToUpper(argument) != argument
	return !c.statement().isMissing() && !isClass && !hasPart(c.callee.name, "RegExp") && !c.callee.client.is(serviceClient)
}

func queries(c *call) {
	// SQLAlchemy builds its statements from calls.
	switch statement := c.statement(); {
	case hasPart(statement.name, "select"):
		c.noteData(Queries, "SELECT "+action.Hole)
	case hasPart(statement.name, "delete update") && !hasPart(statement.name, narrowers) && hasPart(statement.name, "sqlalchemy"):
		destroys(c)
	case filesIn(statement) != nil:
		c.noteData(Queries, strings.ReplaceAll(statement.text, action.Hole, " ")).Files = filesIn(statement)
	default:
		c.noteData(Queries, statement.text)
	}
	if c.method != "query" || c.statement().name == "" {
		givesRows(c)
	}
}

// givesRows is for a call whose result is data, with methods such as update that change no database.
func givesRows(c *call) { c.result.client = nil }

func changesData(c *call) { c.noteData(ChangesData, c.method) }
func deletesData(c *call) { c.noteData(DeletesData, c.method) }
func destroys(c *call)    { c.noteData(Destroys, c.method) }

// narrowers limit a statement to some rows.
const narrowers words.Set = "where whereIn whereNot whereNull whereRaw whereBetween andWhere filter filter_by limit"

// destroysUnlessNarrowed is for a builder whose where() comes after its verb, as in Drizzle's db.delete(users).where(…).
func destroysUnlessNarrowed(c *call) { c.result.unfiltered = c.noteData(Destroys, c.method) }

func (c *call) narrow() {
	if change := c.callee.unfiltered; change != nil && narrowers.Has(c.method) {
		if change.Kind = DeletesData; strings.HasPrefix(change.Words[0], "update") {
			change.Kind = ChangesData
		}
	}
}

func hasNoWhere(c *call) bool {
	return !hasPart(c.callee.name, narrowers) && (len(c.args) == 0 || c.method == "update_all")
}

func hasEmptyFilter(c *call) bool {
	filter := c.args.at(0, "filter")
	if where := filter.entry("where"); where.key != "" {
		filter = where
	} else if filter.entry("data").key != "" && len(filter.items) == 1 {
		return true // Prisma's updateMany({data})
	}
	return filter.isMissing() || filter.isObject() && len(filter.items) == 0
}

func emptiesCollection(c *call) bool {
	return hasEmptyFilter(c) && (hasPart(c.callee.name, "db MongoClient") || isOnConnection(c))
}

func isForced(c *call) bool {
	if c.method == "sync" {
		return c.args.option("force").isTrue()
	}
	return c.args.option("truncate").isTrue() || c.args.option("where").key != "" && hasEmptyFilter(c)
}
