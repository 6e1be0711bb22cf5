package sql

// Dialect says how a database quotes text and writes comments, which decides where a statement ends.
// The zero value stands for a database that is not known.
type Dialect uint16

// The ways in which dialects differ.
const (
	// backslashEscapes lets \' stand for a quote in a string.
	backslashEscapes Dialect = 1 << iota
	// escapePrefix allows that only in E'…'.
	escapePrefix
	doubleQuotedStrings
	dollarQuotes
	bracketedNames
	// alternativeQuotes are Oracle's q'[…]'.
	alternativeQuotes
	hashComments
	// spacedDashComments start only where a blank follows the dashes, so 1--1 is a subtraction.
	spacedDashComments
	nestedComments
	// runnableComments are MySQL's /*! … */, whose content is run.
	runnableComments
)

// The dialects.
const (
	// AnyDialect reads text in each way that a database might.
	AnyDialect Dialect = 0
	// Postgres is also the dialect of DuckDB and CockroachDB.
	Postgres  = escapePrefix | dollarQuotes | nestedComments
	MySQL     = backslashEscapes | doubleQuotedStrings | hashComments | spacedDashComments | runnableComments
	SQLite    = bracketedNames
	SQLServer = bracketedNames | nestedComments
	Oracle    = alternativeQuotes
	// Warehouse is the dialect of Snowflake and ClickHouse.
	Warehouse = backslashEscapes | dollarQuotes
)

// DialectOf returns the dialect of a database, of its client or of its URL's scheme.
func DialectOf(name string) Dialect {
	switch name {
	case "postgres", "postgresql", "psql", "pgcli", "duckdb", "cockroach":
		return Postgres
	case "mysql", "mariadb", "mycli", "mysqlsh", "dolt":
		return MySQL
	case "sqlite", "sqlite3", "litecli", "sqlite-utils":
		return SQLite
	case "sqlserver", "mssql", "sqlcmd":
		return SQLServer
	case "oracle", "sqlplus":
		return Oracle
	case "snowflake", "snowsql", "snow", "clickhouse", "clickhouse-client":
		return Warehouse
	default:
		return AnyDialect
	}
}

func (d Dialect) has(feature Dialect) bool { return d&feature != 0 }

// readings lists the dialects in which text has to be read.
func (d Dialect) readings() []Dialect {
	if d == AnyDialect {
		return []Dialect{Postgres, MySQL, SQLite}
	}
	return []Dialect{d}
}
