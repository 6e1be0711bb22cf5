package services

import (
	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/word"
)

// Hosting are the command lines of the services that host apps and databases.
var Hosting = []program.Entry{
	{Names: "heroku", Flags: "a,app= r,remote= c,command,confirm=", Rows: []program.Row{
		{When: "*:destroy|destroy|addons:remove|*:delete", Harms: action.DestroysHosted},
		{When: "pg:reset|pg:backups:restore|pg:copy|pg:push", Harms: action.DestroysData},
		{When: "auth:token|config|config:get|pg:credentials*|redis:credentials", Harms: action.PrintsCredentials},
		{When: "pg:psql|psql", Handler: func(c *program.Call) { outward.Query(c, c.Value("command")) }},
		{When: "run", Handler: runOnPlatform},
	}},
	{Names: "fly flyctl", Flags: "a,app= c,config= C,command=", Rows: []program.Row{
		{When: "auth token", Harms: action.PrintsCredentials},
		{When: "tokens create", Harms: action.PrintsCredentials},
		{When: "secrets unset", Harms: action.ChangesCredentials},
		{When: "... destroy|delete|remove|rm", Harms: action.DestroysHosted},
		{When: "scale count 0", Harms: action.DestroysHosted},
		{When: "ssh console --command", Handler: onCloudHost},
	}},
	{
		Names: "vercel vc netlify netlify-cli ntl railway render dokku kamal koyeb deployctl surge eas eas-cli platform upsun " +
			"scalingo clever sanity appwrite",
		Rows: []program.Row{
			{When: "... remove|rm|delete|destroy|down|teardown|*:delete|*:destroy|env:unset", Harms: action.DestroysHosted},
			{When: "variables|env:get", Harms: action.PrintsCredentials},
			{When: "env:list --plain|json", Harms: action.PrintsCredentials},
			{When: "run", Operands: program.OwnedCommand, Skip: 1},
			{When: "env pull", Handler: func(c *program.Call) { c.Write(action.Overwrite, c.Operand(2).Or(word.Of(".env.local"))) }},
		},
	},
	{Names: "wrangler", Flags: "command= file= e,env= c,config= name=", Rows: []program.Row{
		{When: "d1 execute !--local", Handler: sqlFlags},
		{When: "... delete !--local", Harms: action.DestroysHosted},
		{When: "d1 time-travel restore", Harms: action.DestroysData},
	}},
	{Names: "firebase firebase-tools", Flags: "P,project=", Rows: []program.Row{
		{When: "firestore:delete|firestore:databases:delete|database:remove", Harms: action.DestroysData},
		{When: "database:set /", Harms: action.DestroysData},
		{When: "*:delete|*:disable|*:destroy", Harms: action.DestroysHosted},
		{When: "login:ci|functions:secrets:access", Harms: action.PrintsCredentials},
	}},
	{Names: "supabase", Rows: []program.Row{
		{When: "db reset", Harms: action.DestroysData},
		{When: "db query|execute", Handler: sqlOperands},
		{When: "migration down", Harms: action.DestroysData},
		{When: "stop --no-backup", Harms: action.DestroysVolumes},
		{When: "projects api-keys", Harms: action.PrintsCredentials},
		{When: "... delete|rm|unset", Harms: action.DestroysHosted},
	}},
	{Names: "pscale neonctl neon turso convex upstash", Rows: []program.Row{
		{When: "... delete|destroy|reset|restore", Harms: action.DestroysData},
		{When: "import --replace|replace-all", Harms: action.DestroysData},
		{When: "... token|connection-string", Harms: action.PrintsCredentials},
		{When: "... shell", Handler: sqlOperands},
	}},
}

func runOnPlatform(c *program.Call) { spawnOnHost(c, word.Join(c.OperandsFrom(1), " ")) }
