package program

import (
	"cmp"
	"slices"

	"sayso/backend/analysis/inline"
)

var migrationTools = []program{
	{names: "prisma", flags: "schema= file= shadow-database-url=", do: nothing, rows: []row{
		{when: "migrate reset", is: database}, {when: "db push --force-reset|accept-data-loss", is: database},
		// Prisma empties the shadow database, which is a loss where that is the real one.
		{when: "migrate diff --shadow-database-url !--shadow-database-url=*shadow*", is: database},
		{when: "db execute", do: sqlFlags}, {when: "generate|validate|format", is: everyday},
	}},
	{names: "drizzle-kit", rows: []row{{when: "drop", is: database}, {when: "push* --force", is: database}}},
	{names: "alembic", flags: "c,config= n,name= x=", rows: []row{{when: "downgrade !--sql", is: database}}},
	{names: "flask", flags: "A,app=", rows: []row{{when: "db downgrade", is: database}, {when: "*", do: projectCommand}}},
	{names: "django-admin manage.py django", flags: "settings= database= c,command=", rows: []row{
		{when: "flush|reset_db|reset_schema", is: database}, {when: "migrate * zero", is: database}, {when: "test|check", is: everyday},
		{when: "shell|shell_plus", do: func(c *call) { c.console(&inline.Python, "command") }}, {when: "dbshell", do: sqlOperands},
		{when: "*", do: projectCommand},
	}},
	{names: "rails rake", flags: "e,environment=", rows: []row{
		{when: "... db:drop*|db:reset*|db:purge*|db:truncate_all|db:schema:load*|db:structure:load|db:migrate:reset|db:seed:replant|db:setup", do: resetsDatabase},
		{when: "... db:rollback|db:migrate:down", do: resetsDatabase}, {when: "db:migrate ... VERSION=0", do: resetsDatabase},
		{when: "generate|g|destroy|d"}, {when: "credentials:show", is: printsCredentials}, {when: "release", is: registry}, {when: "test*|spec*", is: everyday},
		{when: "runner|r", do: func(c *call) { c.inlineProgram(&inline.Ruby, c.operand(1)) }},
		{when: "console|c !--sandbox", do: func(c *call) { c.interpret(&inline.Ruby, nil) }}, {when: "*", do: projectCommand},
	}},
	{names: "artisan", flags: "env= execute=", rows: []row{
		{when: "migrate:fresh|migrate:reset|migrate:refresh|migrate:rollback|db:wipe !--pretend", do: resetsDatabase}, {when: "test", is: everyday},
		{when: "tinker", do: func(c *call) { c.console(&inline.PHP, "execute") }}, {when: "*", do: projectCommand},
	}},
	{names: "wp", rows: []row{{when: "db reset|drop|clean|import", is: database}, {when: "site empty|delete", is: database}, {when: "db query", do: sqlOperands}}},
	{names: "drush", rows: []row{{when: "sql-drop|sql:drop|sql-sync|sql:sync|sql:create|site-install|site:install|si", is: database}, {when: "sql:query|sqlq", do: sqlOperands}}},
	{names: "hasura", rows: []row{{when: "migrate apply --down", is: database}, {when: "migrate delete", is: database}, {when: "metadata clear", is: database}}},
	{names: "dbt", rows: []row{{when: "run|build|seed -f|full-refresh", is: database}, {when: "compile|parse|test", is: everyday}}},
	{names: "console", flags: "e,env=", rows: []row{
		{when: "doctrine:database:drop|doctrine:schema:drop|d:d:d|doctrine:fixtures:load !--append", do: resetsDatabase}, {when: "*", do: projectCommand},
	}},
	{names: "sequelize sequelize-cli knex typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm ace payload kysely migrate-mongo mikro-orm node-pg-migrate db-migrate", rows: []row{
		{when: "... db:drop|db:migrate:undo*|db:seed:undo:all|migrate:rollback|migrate:down|schema:drop|schema:fresh|migration:revert|migration:fresh|migration:reset|migration:refresh|migration:rollback|migrate:fresh|migrate:reset|db:wipe|db:truncate|down|reset", is: database},
	}},
	{names: "flyway liquibase", style: oneDash, rows: []row{{when: "... clean|undo|dropAll|drop-all|rollback|rollback-count|rollbackCount", is: database}}},
	{names: "migrate goose dbmate sqlx diesel atlas sql-migrate sea-orm-cli sqitch phinx aerich yoyo tern soda", flags: "path= database= dir= source=", style: oneDash, rows: []row{
		{when: "... drop|down|down-to|downgrade|reset|revert|rollback|fresh|clean", is: database}, {when: "schema apply --auto-approve", is: database}, {when: "... delete", is: database},
	}},
}

// resetsDatabase leaves the test database alone, which exists to be rebuilt.
func resetsDatabase(c *call) {
	if !c.inTestEnvironment(c.arguments) && !c.isDryRun() {
		c.is(database)
	}
}

// inTestEnvironment goes by the first of the usual settings that is given.
func (c *call) inTestEnvironment(args *arguments) bool {
	environment := cmp.Or(args.value("env"), c.state.Env("RAILS_ENV"), c.state.Env("MIX_ENV"))
	return isAmong(environment, "test testing") || slices.Contains(args.operands, "RAILS_ENV=test")
}
