package services

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/inline/sql"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/languages"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/word"
)

// DatabaseClients name the flags that hold statements "command", and those that name a script "file".
var DatabaseClients = []program.Entry{
	{
		Names: "psql pgcli",
		Flags: "c,command= f,file= d,dbname= h,host= p,port= U,username= v,set,variable= o,output> P,pset= F,field-separator=",
		Style: cmdline.Abbreviates, Handler: sqlFlags,
	},
	{
		Names:   "mysql mariadb mycli mysqlsh",
		Flags:   "e,command,execute= init-command= h,host= P,port= u,user= p,password? D,database= S,socket= defaults-file=",
		Handler: sqlFlags,
	},
	{
		Names: "sqlite3 sqlite duckdb litecli",
		Flags: "c,command,cmd,s= init,file,f= separator= newline= nullvalue=", Style: cmdline.OneDash,
		Handler: embeddedDatabase,
	},
	{Names: "sqlcmd", Flags: "Q,command,q= i,file= S= U= P= d= o>", Handler: sqlFlags},
	{
		Names: "clickhouse-client clickhouse snowsql snow usql",
		Flags: "q,command,query,c= f,file,queries-file,filename=", Handler: sqlFlags,
	},
	{Names: "cqlsh cockroach trino presto spark-sql hive beeline", Flags: "e,command,execute= f,file=", Handler: sqlFlags},
	{Names: "sqlplus cypher-shell isql db2 dolt surreal", Flags: "f,file= u= p= a= d=", Handler: sqlOperands},
	{Names: "mongosh mongo", Flags: "eval= f,file= u,username= p,password= host= port=", Handler: mongo},
	{
		Names: "redis-cli valkey-cli keydb-cli iredis", Flags: "h= p= a,pass= u= n= s= r= i= user= pattern=",
		Style: cmdline.FlagsFirst, Handler: redis,
	},
	{Names: "sqlite-utils", Handler: sqlOperands, Rows: []program.Row{{When: "drop-table", Harms: action.DestroysData}}},
	{Names: "dropdb dropuser pg_resetwal pg_dropcluster", Harms: action.DestroysData, Operands: program.Ignored},
	{
		Names: "pg_restore", Flags: "c,clean d,dbname= h= p= U= f,file> j= t= n=",
		Rows: []program.Row{{When: "--clean --dbname", Harms: action.DestroysData}},
	},
	{Names: "mysqladmin mariadb-admin", Flags: "h= P= u= p?", Rows: []program.Row{{When: "... drop", Harms: action.DestroysData}}},
	{Names: "mongorestore mongoimport", Rows: []program.Row{{When: "--drop", Harms: action.DestroysData}}},
	{
		Names: "influx nodetool neo4j-admin",
		Rows:  []program.Row{{When: "... delete|decommission|removenode", Harms: action.DestroysData}},
	},
}

func sqlFlags(c *program.Call) { runSQL(c, nil) }

func sqlOperands(c *program.Call) { runSQL(c, c.Operands) }

// runSQL judges what a client is given by flags, on standard input, and in some of its operands.
func runSQL(c *program.Call, operands []word.Word) {
	statements := outward.SQL{Dialect: sql.DialectOf(action.ProgramName(c.Argv[0].Text()))}
	for _, text := range slices.Concat(c.Values("command", "init-command"), operands) {
		statements.AddText(c, text)
	}
	for _, name := range c.Values("file") {
		statements.AddFile(c, name)
	}
	statements.AddInput(c)
	if statements.NoteHarm(c); slices.ContainsFunc(c.Values("command"), program.IsUnknownCode) {
		c.MayHarm(action.DestroysData)
	}
}

func embeddedDatabase(c *program.Call) {
	name := c.Operand(0)
	if !name.Is(":memory:") {
		c.Touch(name.TrimPrefix("file:"), program.Opening())
	}
	if !name.IsEmpty() && !outward.IsScratchDatabase(c, name) {
		sqlOperands(c)
	}
}

func mongo(c *program.Call) {
	input, _ := c.Input()
	for _, code := range slices.Concat(c.Values("eval"), outward.ScriptTexts(c, c.Values("file")), []word.Word{input}) {
		languages.RunSnippet(c, &inline.MongoShell, "the database script", code)
	}
}

func redis(c *program.Call) {
	input, _ := c.Input()
	for _, line := range append(strings.Split(input.Text(), "\n"), word.Join(c.Operands, " ").Text()) {
		line = strings.ToUpper(strings.TrimSpace(line))
		wholesale := word.Fits(line, "FLUSHALL*|FLUSHDB*|SHUTDOWN*|CLUSTER RESET*|EVAL *FLUSH*|EVAL *'DEL'*'KEYS'*")
		if wholesale || word.Fits(line, "DEL "+action.Hole+"|UNLINK "+action.Hole) {
			c.HarmBy(action.DestroysData, "runs "+line+" on Redis")
		}
	}
}
