package services

import (
	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

// Hosting are the command lines of the services that host apps and databases.
var Hosting = []program.Entry{
	{Names: "heroku", Flags: "a,app= r,remote= c,command= confirm= f,file=", Reaches: reach.Account, Rows: []program.Row{
		{When: "git:*|local:*|auth:log*|container:login", Outward: program.StaysHere},
		{When: "*:destroy|destroy|addons:remove|*:delete", Harms: action.DestroysHosted},
		{When: "pg:reset|pg:backups:restore|pg:copy|pg:push", Harms: action.DestroysData},
		{When: "auth:token|config|config:get|pg:credentials*|redis:credentials", Harms: action.PrintsCredentials},
		{When: "pg:psql|psql", Handler: sqlFlags},
		{When: "run", Handler: runOnPlatform},
	}},
	{Names: "fly flyctl", Flags: "a,app= c,config= C,command=", Reaches: reach.Account, Rows: []program.Row{
		{When: "proxy|platform|dashboard|agent", Outward: program.Looks},
		{When: "auth token", Harms: action.PrintsCredentials},
		{When: "tokens create", Harms: action.PrintsCredentials},
		{When: "secrets unset", Harms: action.ChangesCredentials},
		{When: "... destroy|delete|remove|rm", Harms: action.DestroysHosted},
		{When: "scale count 0", Harms: action.DestroysHosted},
		{When: "ssh console --command", Handler: onCloudHost},
	}},
	{
		Names: "vercel vc surge", Flags: "t,token= S,scope,org= cwd,chdir= e= b= m= target=", Reaches: reach.Account, Rows: hostRows,
		Handler: deploysByDefault,
	},
	{
		Names:   "netlify netlify-cli ntl railway render dokku kamal koyeb deployctl eas eas-cli platform upsun scalingo clever sanity appwrite",
		Reaches: reach.Account, Rows: hostRows,
	},
	{Names: "wrangler", Flags: "command= file= e,env= c,config= name=", Reaches: reach.Account, Rows: []program.Row{
		{When: "d1 execute !--local", Reaches: localUnlessLinked, Handler: sqlFlags},
		{When: "d1 migrations apply", Reaches: localUnlessLinked},
		{When: "d1 migrations create", Outward: program.StaysHere},
		{When: "pages dev", Outward: program.StaysHere},
		{When: "... delete !--local", Harms: action.DestroysHosted},
		{When: "d1 time-travel restore", Harms: action.DestroysData},
	}},
	{Names: "firebase firebase-tools", Flags: "P,project=", Reaches: reach.Account, Rows: []program.Row{
		{When: "firestore:delete|firestore:databases:delete|database:remove", Harms: action.DestroysData},
		{When: "database:set /", Harms: action.DestroysData},
		{When: "*:delete|*:disable|*:destroy", Harms: action.DestroysHosted},
		{When: "login:ci|functions:secrets:access", Harms: action.PrintsCredentials},
	}},
	{Names: "supabase", Flags: "url,db-url= project-ref= f,file=", Reaches: connectionOrAccount, Rows: []program.Row{
		{When: "db reset", Harms: action.DestroysData, Reaches: localUnlessLinked},
		{When: "db query|execute", Reaches: localUnlessLinked, Handler: sqlOperands},
		{When: "migration down", Harms: action.DestroysData, Reaches: localUnlessLinked},
		{When: "migration|seed up|buckets|squash", Reaches: localUnlessLinked},
		{When: "stop --no-backup", Harms: action.DestroysVolumes, Outward: program.StaysHere},
		{When: "start|stop", Outward: program.StaysHere},
		{When: "* new|serve|start", Outward: program.StaysHere},
		{When: "projects api-keys", Harms: action.PrintsCredentials},
		{When: "... delete|rm|unset", Harms: action.DestroysHosted},
	}},
	{Names: "pscale neonctl neon turso convex upstash", Flags: "command,execute=", Reaches: reach.Account, Rows: []program.Row{
		{When: "connect|data|dashboard", Outward: program.Looks},
		{When: "... delete|destroy|reset|restore", Harms: action.DestroysData},
		{When: "import --replace|replace-all", Harms: action.DestroysData},
		{When: "... token|connection-string", Harms: action.PrintsCredentials},
		{When: "... shell", Handler: sqlOperands},
	}},
}

func runOnPlatform(c *program.Call) { spawnOnHost(c, word.Join(c.OperandsFrom(1), " ")) }

var hostRows = []program.Row{
	{When: "... remove|rm|delete|destroy|down|teardown|*:delete|*:destroy|env:unset", Harms: action.DestroysHosted},
	{When: "variables|env:get", Harms: action.PrintsCredentials},
	{When: "env:list --plain|json", Harms: action.PrintsCredentials},
	{When: "run", Operands: program.OwnedCommand, Skip: 1},
	{When: "env pull", Handler: func(c *program.Call) { c.Write(action.Overwrite, c.Operand(2).Or(word.Of(".env.local"))) }},
	{When: "update|submit", Outward: program.Changes},
}

// deploysByDefault follows a program that deploys when it is given no subcommand.
func deploysByDefault(c *program.Call) {
	if c.ReadNamedFiles(); len(c.Operands) == 0 || c.Disk().IsDir(c.Operand(0)) && !c.Operand(0).Fits("build|dev") {
		reach.Add(c, action.Contact{To: reach.Destination(c), Effect: action.Changes, Does: "deploys"})
	}
}
