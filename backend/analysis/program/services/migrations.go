package services

import (
	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/inline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/languages"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/program/reach"
)

// Migrations are the frameworks and tools that change a database's schema.
var Migrations = []program.Entry{
	{
		Names: "prisma", Flags: "schema= file= shadow-database-url=", Habits: program.IsScript,
		Reaches: reach.ProjectDatabase, Outward: program.StaysHere, Handler: migrates,
		Rows: []program.Row{
			{When: "migrate reset", Harms: action.DestroysData},
			{When: "db push --force-reset|accept-data-loss", Harms: action.DestroysData},
			// Prisma empties the shadow database, which is a loss where that is the real one.
			{When: "migrate diff --shadow-database-url !--shadow-database-url=*shadow*", Harms: action.DestroysData},
			{When: "db execute", Handler: sqlFlags},
			{When: "generate|validate|format", Traits: action.Everyday},
		},
	},
	{Names: "drizzle-kit", Reaches: reach.ProjectDatabase, Outward: program.StaysHere, Handler: migrates, Rows: []program.Row{
		{When: "drop", Harms: action.DestroysData},
		{When: "push* --force", Harms: action.DestroysData},
	}},
	{
		Names: "alembic", Flags: "c,config= n,name= x=", Reaches: reach.ProjectDatabase, Outward: program.StaysHere, Handler: migrates,
		Rows: []program.Row{{When: "downgrade !--sql", Harms: action.DestroysData}},
	},
	{Names: "flask", Flags: "A,app=", Rows: []program.Row{
		{When: "db downgrade", Harms: action.DestroysData},
		{When: "db upgrade|stamp", Reaches: reach.ProjectDatabase, Outward: program.Changes},
		{When: "*", Handler: outward.ProjectCommand},
	}},
	{
		Names: "django-admin manage.py ./manage.py django", Flags: "settings= database= c,command=",
		Habits: program.IsScript,
		Rows: []program.Row{
			{When: "flush|reset_db|reset_schema", Harms: action.DestroysData},
			{When: "migrate * zero", Harms: action.DestroysData},
			{
				When: "migrate|loaddata|createsuperuser|changepassword|clearsessions !--plan|check", Reaches: reach.ProjectDatabase,
				Outward: program.Changes,
			},
			{When: "test|check", Traits: action.Everyday},
			{When: "shell|shell_plus", Handler: func(c *program.Call) { languages.Console(c, &inline.Python, "command") }},
			{When: "dbshell", Handler: sqlOperands},
			{When: "*", Handler: outward.ProjectCommand},
		},
	},
	{Names: "rails ./rails rake ./rake", Flags: "e,environment=", Habits: program.IsScript, Rows: []program.Row{
		{
			When: "... db:drop*|db:reset*|db:purge*|db:truncate_all|db:schema:load*|db:structure:load|db:migrate:reset|" +
				"db:seed:replant|db:setup",
			Reaches: reach.ProjectDatabase, Handler: outward.ResetsDatabase,
		},
		{When: "... db:rollback|db:migrate:down", Handler: outward.ResetsDatabase},
		{When: "db:migrate ... VERSION=0", Handler: outward.ResetsDatabase},
		{
			When:    "... db:migrate|db:migrate:up|db:migrate:redo|db:prepare|db:seed|db:create|db:fixtures:load",
			Reaches: reach.ProjectDatabase, Outward: program.Changes,
		},
		{When: "generate|g|destroy|d"},
		{When: "credentials:show", Harms: action.PrintsCredentials},
		{When: "release", Harms: action.ChangesRegistry},
		{When: "test*|spec*", Traits: action.Everyday},
		{When: "runner|r", Handler: func(c *program.Call) { languages.RunCode(c, &inline.Ruby, c.Operand(1)) }},
		{When: "console|c !--sandbox", Handler: func(c *program.Call) { languages.Interpret(c, &inline.Ruby, nil) }},
		{When: "*", Handler: outward.ProjectCommand},
	}},
	{Names: "artisan", Flags: "env= execute=", Habits: program.IsScript, Rows: []program.Row{
		{
			When: "migrate:fresh|migrate:reset|migrate:refresh|migrate:rollback|db:wipe !--pretend", Reaches: laravelDatabase,
			Handler: outward.ResetsDatabase,
		},
		{When: "migrate|db:seed !--pretend", Reaches: laravelDatabase, Outward: program.Changes},
		{When: "test", Traits: action.Everyday},
		{When: "tinker", Handler: func(c *program.Call) { languages.Console(c, &inline.PHP, "execute") }},
		{When: "*", Handler: outward.ProjectCommand},
	}},
	{Names: "wp", Rows: []program.Row{
		{When: "--ssh", Reaches: func(c *program.Call) action.Destination { return reach.Finder(c).SSH(reach.Option(c, "ssh"), "") }},
		{When: "db reset|drop|clean|import", Harms: action.DestroysData},
		{When: "site empty|delete", Harms: action.DestroysData},
		{When: "db query", Handler: sqlOperands},
	}},
	{Names: "drush", Rows: []program.Row{
		{When: "sql-drop|sql:drop|sql-sync|sql:sync|sql:create|site-install|site:install|si", Harms: action.DestroysData},
		{When: "sql:query|sqlq", Handler: sqlOperands},
	}},
	{Names: "hasura", Reaches: localUnlessNamed, Outward: program.StaysHere, Handler: migrates, Rows: []program.Row{
		{When: "migrate apply --down", Harms: action.DestroysData},
		{When: "migrate delete", Harms: action.DestroysData},
		{When: "metadata clear", Harms: action.DestroysData},
	}},
	{Names: "dbt", Flags: "t,target,environment=", Rows: []program.Row{
		{When: "run|build|seed -f|full-refresh", Harms: action.DestroysData},
		{When: "run|build|seed|snapshot|run-operation", Reaches: reach.ProjectDatabase, Outward: program.Changes},
		{When: "compile|parse|test", Traits: action.Everyday},
	}},
	{Names: "console", Flags: "e,env=", Habits: program.IsScript, Rows: []program.Row{
		{When: "doctrine:database:drop|doctrine:schema:drop|d:d:d|doctrine:fixtures:load !--append", Handler: outward.ResetsDatabase},
		{When: "doctrine:migrations:migrate|d:m:m|doctrine:schema:update", Reaches: reach.ProjectDatabase, Outward: program.Changes},
		{When: "*", Handler: outward.ProjectCommand},
	}},
	{
		Names: "sequelize sequelize-cli knex typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm ace payload kysely " +
			"migrate-mongo mikro-orm node-pg-migrate db-migrate",
		Habits: program.IsScript, Reaches: reach.ProjectDatabase, Outward: program.StaysHere, Handler: migrates,
		Rows: []program.Row{
			{
				When: "... db:drop|db:migrate:undo*|db:seed:undo:all|migrate:rollback|migrate:down|schema:drop|schema:fresh|" +
					"migration:revert|migration:fresh|migration:reset|migration:refresh|migration:rollback|migrate:fresh|" +
					"migrate:reset|db:wipe|db:truncate|down|reset",
				Harms: action.DestroysData,
			},
		},
	},
	{Names: "flyway liquibase", Style: cmdline.OneDash, Reaches: reach.ProjectDatabase, Outward: program.StaysHere, Handler: migrates,
		Rows: []program.Row{
			{When: "... clean|undo|dropAll|drop-all|rollback|rollback-count|rollbackCount", Harms: action.DestroysData},
		}},
	{
		Names: "migrate goose dbmate sqlx diesel atlas sql-migrate sea-orm-cli sqitch phinx aerich yoyo tern soda",
		Flags: "path= database= dir= source=", Style: cmdline.OneDash,
		Reaches: reach.ProjectDatabase, Outward: program.StaysHere, Handler: migrates,
		Rows: []program.Row{
			{When: "... drop|down|down-to|downgrade|reset|revert|rollback|fresh|clean", Harms: action.DestroysData},
			// MongoDB's program is named atlas too.
			{When: "cluster*|dbusers|project*|accessLists|backup*|organizations|alerts", Reaches: reach.Account},
			{When: "schema apply --auto-approve", Harms: action.DestroysData},
			{When: "... delete", Harms: action.DestroysData},
		},
	},
}
