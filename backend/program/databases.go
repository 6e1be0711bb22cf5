package program

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/inline"
)

// databaseClients name the flags that hold statements "command", and those that name a script "file".
var databaseClients = []program{
	{names: "psql pgcli", flags: "c,command= f,file= d,dbname= h,host= p,port= U,username= v,set,variable= o,output> P,pset= F,field-separator=", style: abbreviates, do: sqlFlags},
	{names: "mysql mariadb mycli", flags: "e,command,execute= init-command= h,host= P,port= u,user= p,password? D,database= S,socket= defaults-file=", do: sqlFlags},
	{names: "sqlite3 sqlite duckdb litecli", flags: "c,command,cmd,s= init,file,f= separator= newline= nullvalue=", style: oneDash, do: embeddedDatabase},
	{names: "sqlcmd", flags: "Q,command,q= i,file= S= U= P= d= o>", do: sqlFlags},
	{names: "clickhouse-client clickhouse snowsql snow usql", flags: "q,command,query,c= f,file,queries-file,filename=", do: sqlFlags},
	{names: "cqlsh cockroach trino presto spark-sql hive beeline", flags: "e,command,execute= f,file=", do: sqlFlags},
	{names: "sqlplus cypher-shell", flags: "f,file= u= p= a= d=", do: sqlOperands},
	{names: "mongosh mongo", flags: "eval= f,file= u,username= p,password= host= port=", do: mongo},
	{names: "redis-cli valkey-cli keydb-cli", flags: "h= p= a,pass= u= n= s= r= i= user= pattern=", style: stops, do: redis},
	{names: "dropdb dropuser pg_resetwal pg_dropcluster", is: database, do: nothing},
	{names: "pg_restore", flags: "c,clean d,dbname= h= p= U= f,file> j= t= n=", rows: []row{{when: "--clean --dbname", is: database}}},
	{names: "mongorestore", rows: []row{{when: "--drop", is: database}}},
	{names: "mysqladmin", flags: "h= P= u= p?", rows: []row{{when: "... drop", is: database}}},
	{names: "influx nodetool", rows: []row{{when: "... delete|decommission|removenode", is: database}}},
}

var migrationTools = []program{
	{names: "prisma", flags: "schema= file=", do: nothing, rows: []row{
		{when: "migrate reset", is: database}, {when: "db push --force-reset", is: database}, {when: "db push --accept-data-loss", is: database},
		{when: "db execute", do: sqlFlags}, {when: "generate|validate|format", is: everyday},
	}},
	{names: "drizzle-kit", rows: []row{{when: "drop", is: database}, {when: "push* --force", is: database}}},
	{names: "alembic", flags: "c,config= n,name= x=", rows: []row{{when: "downgrade !--sql", is: database}}},
	{names: "flask", flags: "A,app=", rows: []row{{when: "db downgrade", is: database}}},
	{names: "django-admin manage.py django", flags: "settings= database= c,command=", rows: []row{
		{when: "flush|reset_db|reset_schema", is: database}, {when: "migrate * zero", is: database}, {when: "test|check", is: everyday},
		{when: "shell --command", do: func(c *call) { c.inlineProgram(&inline.Python, c.value("command")) }}, {when: "dbshell", do: sqlOperands},
	}},
	{names: "rails rake", flags: "e,environment=", rows: []row{
		{when: "... db:drop*|db:reset*|db:purge*|db:truncate_all|db:schema:load*|db:structure:load|db:migrate:reset|db:seed:replant|db:setup", do: railsDatabaseTask},
		{when: "... db:rollback|db:migrate:down", do: railsDatabaseTask}, {when: "db:migrate ... VERSION=0", do: railsDatabaseTask},
		{when: "credentials:show", is: printsCredentials}, {when: "release", is: registry}, {when: "test*|spec*", is: everyday},
		{when: "runner|r", do: func(c *call) { c.inlineProgram(&inline.Ruby, c.operand(1)) }},
	}},
	{names: "artisan", rows: []row{{when: "migrate:fresh|migrate:reset|migrate:refresh|migrate:rollback|db:wipe !--pretend", is: database}, {when: "test", is: everyday}}},
	{names: "console", rows: []row{{when: "doctrine:database:drop|doctrine:schema:drop|d:d:d|doctrine:fixtures:load", is: database}}},
	{names: "sequelize sequelize-cli knex typeorm mikro-orm node-pg-migrate db-migrate", rows: []row{
		{when: "... db:drop|db:migrate:undo*|db:seed:undo:all|migrate:rollback|migrate:down|schema:drop|schema:fresh|migration:revert|migration:fresh|down|reset", is: database},
	}},
	{names: "flyway liquibase", style: oneDash, rows: []row{{when: "... clean|undo|dropAll|drop-all|rollback|rollback-count|rollbackCount", is: database}}},
	{names: "migrate goose dbmate sqlx diesel atlas sql-migrate sea-orm-cli", flags: "path= database= dir= source=", style: oneDash, rows: []row{
		{when: "... drop|down|down-to|reset|revert|rollback|fresh|clean", is: database}, {when: "schema apply --auto-approve", is: database}, {when: "... delete", is: database},
	}},
}

// query judges SQL text.
func (c *call) query(text string) {
	if harm := inline.SQLHarm(text); harm != "" {
		c.does(database, harm)
	}
	for _, line := range inline.SQLShellEscapes(text) {
		c.script("the database client", line)
	}
}

// statements returns what a client is given by flags and on standard input.
func (c *call) statements() []string {
	texts := c.values("command", "eval", "init-command")
	input, _ := c.input()
	for _, name := range c.values("file") {
		if text, _ := c.content(name); name != "-" && action.Known(text) {
			texts = append(texts, text)
			c.noteScript("the script "+name, text)
		}
	}
	return append(texts, input)
}

func sqlFlags(c *call) {
	for _, text := range c.statements() {
		c.query(text)
	}
	if slices.ContainsFunc(c.values("command"), isUnknownCode) {
		c.is(database | action.Uncertain)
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
		c.touch(strings.TrimPrefix(name, "file:"), touch{kind: action.Read, classes: action.Incidental})
	}
	// A database in memory or in temp is scratch.
	if file, known := c.resolve(name); name != ":memory:" && (!known || !c.workspace.Place(file).Has(action.InTemp)) {
		sqlOperands(c)
	}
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

// railsDatabaseTask leaves the test database alone, which exists to be rebuilt.
func railsDatabaseTask(c *call) {
	if c.state.Env("RAILS_ENV") != "test" && !slices.Contains(c.operands, "RAILS_ENV=test") {
		c.is(database)
	}
}
