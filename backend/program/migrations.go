package program

import (
	"slices"

	"sayso/backend/inline"
)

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

// railsDatabaseTask leaves the test database alone, which exists to be rebuilt.
func railsDatabaseTask(c *call) {
	if c.state.Env("RAILS_ENV") != "test" && !slices.Contains(c.operands, "RAILS_ENV=test") {
		c.is(database)
	}
}
