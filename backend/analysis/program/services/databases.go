package services

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/inline/sql"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/languages"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// DatabaseClients name the flags that hold statements "command", and those that name a script "file".
var DatabaseClients = []program.Entry{
	{
		Names: "psql pgcli",
		Flags: "c,command= f,file= d,dbname= h,host= p,port= U,username= v,set,variable= o,output> P,pset= F,field-separator=",
		Style: cmdline.Abbreviates, Reaches: postgresServer, Handler: sqlFlags,
	},
	{
		Names:   "mysql mariadb mycli mysqlsh",
		Flags:   "e,command,execute= init-command= h,host= P,port= u,user= p,password? D,database,dbname= S,socket= defaults-file=",
		Reaches: mysqlServer, Handler: sqlFlags,
	},
	{
		Names: "sqlite3 sqlite duckdb litecli",
		Flags: "c,command,cmd,s= init,file,f= separator= newline= nullvalue=", Style: cmdline.OneDash,
		Reaches: databaseFile, Outward: program.StaysHere, Handler: embeddedDatabase,
	},
	{Names: "sqlcmd", Flags: "Q,command,q= i,file= S,host= U= P= d,dbname= o>", Reaches: databaseServer, Handler: sqlFlags},
	{
		Names: "clickhouse-client clickhouse usql", Flags: "q,command,query,c= f,file,queries-file= h,host= d,database,dbname=",
		Reaches: databaseServer, Handler: sqlFlags,
	},
	{Names: "snowsql snow", Flags: "q,command,query= f,file,filename= c,connection,profile=", Reaches: reach.Account, Rows: []program.Row{
		{When: "--command|file", Handler: sqlFlags},
	}},
	{
		Names: "cockroach trino presto spark-sql hive beeline", Flags: "e,command,execute= f,file= u,url= host,server= d,database,dbname=",
		Reaches: databaseServer, Handler: sqlFlags,
	},
	{Names: "cqlsh", Flags: "e,command,execute= f,file= u= p= k,keyspace,dbname=", Reaches: serverInOperand, Handler: sqlFlags},
	{Names: "sqlplus", Style: cmdline.OneDash, Reaches: serverInOperand, Handler: sqlOperands},
	{Names: "cypher-shell isql db2 dolt surreal", Flags: "f,file= u= p= a,address,url= d=", Reaches: databaseServer, Handler: sqlOperands},
	{
		Names: "mongosh mongo", Flags: "eval= f,file= u,username= p,password= host= port=", Reaches: serverInOperand,
		Outward: program.Looks, Handler: mongo,
	},
	{
		Names: "redis-cli valkey-cli keydb-cli iredis",
		Flags: "h,host= p= a,pass= u,url= n= s= r= i= d= t= user= pattern= count= cacert= cacertdir= cert= key= sni= eval= rdb=",
		Style: cmdline.FlagsFirst, Reaches: databaseServer, Handler: redis,
	},
	{Names: "sqlite-utils", Handler: sqlOperands, Rows: []program.Row{{When: "drop-table", Harms: action.DestroysData}}},
	{
		Names: "dropdb dropuser pg_resetwal pg_dropcluster", Flags: postgresFlags, Reaches: postgresServer, Harms: action.DestroysData,
		Operands: program.Ignored,
	},
	{Names: "createdb createuser vacuumdb reindexdb pgbench", Flags: postgresFlags, Reaches: postgresServer, Outward: program.Changes},
	{Names: "pg_dump pg_dumpall pg_isready", Flags: postgresFlags, Reaches: postgresServer, Outward: program.Looks},
	{Names: "pg_restore", Flags: postgresFlags + " c,clean f,file> j= t= n=", Reaches: postgresServer, Outward: program.Looks,
		Rows: []program.Row{
			{When: "--clean --dbname", Harms: action.DestroysData},
			{When: "--dbname", Outward: program.Changes},
		}},
	{Names: "mysqladmin mariadb-admin mysqlimport", Flags: "h,host= P= u= p?", Reaches: mysqlServer, Outward: program.Changes,
		Rows: []program.Row{
			{When: "... drop", Harms: action.DestroysData},
			{When: "ping|*status|processlist|variables|version", Outward: program.Looks},
		}},
	{
		Names: "mongorestore mongoimport", Flags: "h,host= uri= d,db,dbname=", Reaches: databaseServer, Outward: program.Changes,
		Rows: []program.Row{{When: "--drop", Harms: action.DestroysData}},
	},
	{
		Names: "influx nodetool neo4j-admin", Flags: "h,host=", Reaches: localUnlessNamed,
		Rows: []program.Row{{When: "... delete|decommission|removenode", Harms: action.DestroysData}},
	},
}

const postgresFlags = "h,host= p,port= U,username= d,dbname= O,owner= T,template="

func sqlFlags(c *program.Call) { runSQL(c, nil) }

// sqlOperands also takes the operands for statements, but not those of one word, which name a database or a subcommand.
func sqlOperands(c *program.Call) {
	runSQL(c, slices.DeleteFunc(slices.Clone(c.Operands), func(text word.Word) bool {
		isLast := len(c.Operands) > 1 && text.Equal(c.LastOperand())
		return !text.ContainsAny(" \n") && (!isLast || text.IsKnown())
	}))
}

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
	if statements.RunIn(c, reach.Database(c)); slices.ContainsFunc(c.Values("command"), program.IsUnknownCode) {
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
