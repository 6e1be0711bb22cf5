package program

import (
	"cmp"
	"strings"

	"sayso/backend/action"
)

var hostingTools = []program{
	{names: "heroku", flags: "a,app= r,remote= c,command,confirm=", rows: []row{
		{when: "*:destroy|destroy|addons:remove|*:delete", is: hosted}, {when: "pg:reset|pg:backups:restore|pg:copy|pg:push", is: database},
		{when: "auth:token|config|config:get|pg:credentials*|redis:credentials", is: printsCredentials},
		{when: "pg:psql|psql", do: func(c *call) { c.query(c.value("command")) }}, {when: "run", do: runOnPlatform},
	}},
	{names: "fly flyctl", flags: "a,app= c,config= C,command=", rows: []row{
		{when: "auth token", is: printsCredentials}, {when: "tokens create", is: printsCredentials}, {when: "secrets unset", is: changesCredentials},
		{when: "... destroy|delete|remove|rm", is: hosted}, {when: "scale count 0", is: hosted}, {when: "ssh console --command", do: onCloudHost},
	}},
	{names: "vercel vc netlify netlify-cli ntl railway render dokku kamal koyeb deployctl surge eas eas-cli platform upsun scalingo clever sanity appwrite", rows: []row{
		{when: "... remove|rm|delete|destroy|down|teardown|*:delete|*:destroy|env:unset", is: hosted}, {when: "variables|env:get", is: printsCredentials},
		{when: "env:list --plain|json", is: printsCredentials},
		{when: "run", do: func(c *call) { c.start(c.owned(c.from(1))) }},
		{when: "env pull", do: func(c *call) { c.write(action.Overwrite, cmp.Or(c.operand(2), ".env.local")) }},
	}},
	{names: "wrangler", flags: "command= file= e,env= c,config= name=", rows: []row{
		{when: "d1 execute !--local", do: sqlFlags}, {when: "... delete !--local", is: hosted}, {when: "d1 time-travel restore", is: database},
	}},
	{names: "firebase firebase-tools", flags: "P,project=", rows: []row{
		{when: "firestore:delete|firestore:databases:delete|database:remove", is: database}, {when: "database:set /", is: database},
		{when: "*:delete|*:disable|*:destroy", is: hosted}, {when: "login:ci|functions:secrets:access", is: printsCredentials},
	}},
	{names: "supabase", rows: []row{
		{when: "db reset", is: database}, {when: "db query|execute", do: sqlOperands}, {when: "migration down", is: database}, {when: "stop --no-backup", is: volumes},
		{when: "projects api-keys", is: printsCredentials}, {when: "... delete|rm|unset", is: hosted},
	}},
	{names: "pscale neonctl neon turso convex upstash", rows: []row{
		{when: "... delete|destroy|reset|restore", is: database}, {when: "import --replace|replace-all", is: database},
		{when: "... token|connection-string", is: printsCredentials}, {when: "... shell", do: sqlOperands},
	}},
}

func runOnPlatform(c *call) { c.spawn(c.onHost().Command, strings.Join(c.from(1), " ")) }
