package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline"
)

// databaseClients name the flags that hold statements "command", and those that name a script "file".
var databaseClients = []program{
	{names: "psql pgcli", flags: "c,command= f,file= d,dbname= h,host= p,port= U,username= v,set,variable= o,output> P,pset= F,field-separator=", style: abbreviates, do: sqlFlags},
	{names: "mysql mariadb mycli mysqlsh", flags: "e,command,execute= init-command= h,host= P,port= u,user= p,password? D,database= S,socket= defaults-file=", do: sqlFlags},
	{names: "sqlite3 sqlite duckdb litecli", flags: "c,command,cmd,s= init,file,f= separator= newline= nullvalue=", style: oneDash, do: embeddedDatabase},
	{names: "sqlcmd", flags: "Q,command,q= i,file= S= U= P= d= o>", do: sqlFlags},
	{names: "clickhouse-client clickhouse snowsql snow usql", flags: "q,command,query,c= f,file,queries-file,filename=", do: sqlFlags},
	{names: "cqlsh cockroach trino presto spark-sql hive beeline", flags: "e,command,execute= f,file=", do: sqlFlags},
	{names: "sqlplus cypher-shell isql db2 dolt surreal", flags: "f,file= u= p= a= d=", do: sqlOperands},
	{names: "mongosh mongo", flags: "eval= f,file= u,username= p,password= host= port=", do: mongo},
	{names: "redis-cli valkey-cli keydb-cli iredis", flags: "h= p= a,pass= u= n= s= r= i= user= pattern=", style: stops, do: redis},
	{names: "sqlite-utils", do: sqlOperands, rows: []row{{when: "drop-table", is: database}}},
	{names: "dropdb dropuser pg_resetwal pg_dropcluster", is: database, do: nothing},
	{names: "pg_restore", flags: "c,clean d,dbname= h= p= U= f,file> j= t= n=", rows: []row{{when: "--clean --dbname", is: database}}},
	{names: "mysqladmin mariadb-admin", flags: "h= P= u= p?", rows: []row{{when: "... drop", is: database}}},
	{names: "mongorestore mongoimport", rows: []row{{when: "--drop", is: database}}},
	{names: "influx nodetool neo4j-admin", rows: []row{{when: "... delete|decommission|removenode", is: database}}},
}

// query judges SQL text.
func (c *call) query(text string) {
	for _, statements := range append(c.scriptTexts(inline.SQLIncludes(text)), text) {
		if harm := inline.SQLHarm(statements); harm != "" {
			c.does(database, harm)
		}
	}
	for _, line := range inline.SQLShellEscapes(text) {
		c.script("the database client", line)
	}
}

// statements returns what a client is given by flags and on standard input.
func (c *call) statements() []string {
	input, _ := c.input()
	return slices.Concat(c.values("command", "eval", "init-command"), c.scriptTexts(c.values("file")), []string{input})
}

// scriptTexts returns the text of those files that can be read.
func (c *call) scriptTexts(names []string) (texts []string) {
	for _, name := range names {
		if text, _ := c.content(name); name != "-" && action.Known(text) {
			texts = append(texts, text)
			c.noteScript("the script "+name, text)
		}
	}
	return texts
}

func sqlFlags(c *call) {
	for _, text := range c.statements() {
		c.query(text)
	}
	if slices.ContainsFunc(c.values("command"), isUnknownCode) {
		c.mayBe(database)
	}
}

func sqlOperands(c *call) {
	sqlFlags(c)
	for _, text := range c.operands {
		c.query(text)
	}
}

func embeddedDatabase(c *call) {
	name := c.operand(0)
	if name != ":memory:" {
		c.touch(strings.TrimPrefix(name, "file:"), touch{kind: action.Read, classes: incidental})
	}
	if name != "" && !c.isScratchDatabase(name) {
		sqlOperands(c)
	}
}

// isScratchDatabase reports whether a database lies in memory or in temp.
func (c *call) isScratchDatabase(name string) bool {
	file, known := c.resolve(name)
	return name == ":memory:" || known && name != "" && !strings.Contains(name, "://") && c.workspace.Place(file).Has(action.InTemp)
}

func mongo(c *call) {
	for _, code := range c.statements() {
		c.followProgram(&inline.JavaScript, "the database script", code, true)
	}
}

func redis(c *call) {
	input, _ := c.input()
	for _, line := range append(strings.Split(input, "\n"), strings.Join(c.operands, " ")) {
		line = strings.ToUpper(strings.TrimSpace(line))
		wholesale := fitsWord(line, "FLUSHALL*|FLUSHDB*|SHUTDOWN*|CLUSTER RESET*|EVAL *FLUSH*|EVAL *'DEL'*'KEYS'*")
		if wholesale || fitsWord(line, "DEL "+action.Hole+"|UNLINK "+action.Hole) {
			c.does(database, "runs "+line+" on Redis")
		}
	}
}
