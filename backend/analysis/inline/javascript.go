package inline

import (
	"sayso/backend/analysis/inline/syntax"
	"sayso/backend/text/words"
)

const (
	javaScriptEnvironments words.Set = "process.env Bun.env Deno.env"
	javaScriptArguments    words.Set = "process.argv Bun.argv"
)

// JavaScript, which includes TypeScript, as it is run in different ways.
var (
	JavaScript = Language{
		Name: "JavaScript", parse: syntax.JavaScript, calls: javaScriptCalls, libraries: javaScriptLibraries,
		environments: javaScriptEnvironments, arguments: javaScriptArguments, firstArgument: 2,
	}
	// EvaluatedJavaScript is that of "node -e", whose arguments name no script.
	EvaluatedJavaScript = Language{
		Name: "JavaScript", parse: syntax.JavaScript, calls: javaScriptCalls, libraries: javaScriptLibraries,
		environments: javaScriptEnvironments, arguments: javaScriptArguments, firstArgument: 1,
	}
	// PrintedJavaScript is that of "node -p", which shows its result.
	PrintedJavaScript = Language{
		Name: "JavaScript", parse: syntax.JavaScript, calls: javaScriptCalls, libraries: javaScriptLibraries,
		environments: javaScriptEnvironments, arguments: javaScriptArguments, firstArgument: 1, printsResult: true,
	}
	// MongoShell is that of mongosh, in which db is the connection that the command line opened.
	MongoShell = Language{
		Name: "JavaScript", parse: syntax.JavaScript, calls: javaScriptCalls, environments: javaScriptEnvironments,
		libraries: []library{{kind: databaseClient, service: "mongodb", modules: "db", connected: true}},
	}
)

var javaScriptCalls = []knownCall{
	{names: "require ^import", do: importsModule},
	{names: "Deno.env.get", do: givesVariable},
	{names: "dotenv.config process.loadEnvFile", do: loadsEnvFile},
	{names: "homedir", do: givesHome},
	{names: "cwd", do: givesWorkingDir},
	{names: "mkdtemp mkdtempSync", do: makesTempDir},
	{names: "dirname", do: givesParent},
	{names: "path.join path.resolve", do: joinsPath},
	{names: "readdir readdirSync", do: listsNames},
	{names: "glob globSync glob.sync", do: globs},
	{names: "entries", do: givesPairs},
	{names: "slice", do: givesTail},
	{names: "^String stringify encodeURIComponent encodeURI Buffer.from URLSearchParams", do: keepsText},
	{names: "toString trim text", do: keepsReceiver},
	{names: "promisify", do: keepsValue},
	{names: "^URL url.URL", do: joinsURL},
	{names: "btoa", do: encodes},
	{names: "atob", do: decodes},
	{names: "join", do: joinsList},
	{names: "split", do: splitsWords},

	{names: "open openSync", when: hasArguments, do: opensFile},
	{names: "readFile readFileSync createReadStream readTextFile readTextFileSync readJson readJsonSync Bun.file", do: readsFile},
	{names: "writeFile writeFileSync createWriteStream writeTextFile writeTextFileSync truncateSync Bun.write", do: overwritesFile},
	{names: "appendFile appendFileSync", do: appendsToFile},
	{names: "rm rmSync rmdir rmdirSync Deno.remove", when: isRecursive, do: deletesTree},
	{names: "rimraf rimrafSync rimraf.sync removeSync fs-extra.remove emptyDir emptyDirSync", do: deletesTree},
	{names: "rm rmSync unlink unlinkSync Deno.remove", when: isOffline, do: deletesFile},
	{names: "copyFile copyFileSync", do: copiesFile},
	{names: "cpSync fs.cp promises.cp", do: copiesTree},
	{names: "renameSync fs.rename promises.rename ^rename", do: movesFile},
	{names: "symlink symlinkSync", do: makesLink},
	{names: "chdir", do: changesDir},

	{names: "execFile execFileSync spawn spawnSync execa execaSync", do: startsProgram},
	{names: "execSync child_process.exec shelljs.exec ^exec ^run $", do: startsCommand},
	{names: "^eval ^Function runInThisContext runInNewContext", do: evaluatesCode},
	{names: "console.log console.error console.warn console.info console.dir console.table stdout.write stderr.write ^print", do: prints},
	{names: "getSecretValue accessSecretVersion getPassword", do: readsVault},
	{names: "^fetch globalThis.fetch node-fetch undici.fetch", do: fetches},
	{names: "^Request", do: makesRequest},

	// The builders of Drizzle, Kysely and Knex change every row unless a where() follows.
	{names: "db.delete tx.delete drizzle.delete db.update tx.update drizzle.update", when: namesTable, do: destroysUnlessNarrowed},
	{names: "deleteFrom updateTable", do: destroysUnlessNarrowed},
	{names: "knex.del knex.delete knex.truncate db.del db.truncate", when: hasNoWhere, do: destroysUnlessNarrowed},
}

var javaScriptLibraries = []library{
	{kind: httpClient, modules: "axios got ky undici superagent ofetch http https"},
	{kind: mailClient, modules: "nodemailer"},

	{kind: databaseClient, service: "postgres", modules: "pg postgres @neondatabase/serverless @vercel/postgres"},
	{kind: databaseClient, service: "mysql", modules: "mysql mysql2 mariadb @planetscale/database"},
	{kind: databaseClient, service: "sqlite", modules: "sqlite sqlite3 better-sqlite3 bun:sqlite @libsql/client"},
	{kind: databaseClient, service: "sqlserver", modules: "mssql"},
	{kind: databaseClient, service: "mongodb", modules: "mongodb mongoose"},
	{kind: databaseClient, service: "redis", modules: "redis ioredis"},
	{kind: databaseClient, modules: "@prisma/client knex sequelize drizzle-orm/*"},

	{kind: serviceClient, service: "aws", modules: "aws-sdk @aws-sdk/*"},
	{kind: serviceClient, service: "gcp", modules: "@google-cloud/* googleapis"},
	{kind: serviceClient, service: "azure", modules: "@azure/*"},
	{kind: serviceClient, service: "firebase", modules: "firebase-admin firebase-admin/*"},
	{kind: serviceClient, service: "supabase", modules: "@supabase/supabase-js"},
	{kind: serviceClient, service: "cloudflare", modules: "cloudflare"},
	{kind: serviceClient, service: "stripe", modules: "stripe"},
	{kind: serviceClient, service: "twilio", modules: "twilio"},
	{kind: serviceClient, service: "sendgrid", modules: "@sendgrid/mail"},
	{kind: serviceClient, service: "resend", modules: "resend"},
	{kind: serviceClient, service: "slack", modules: "@slack/web-api"},
	{kind: serviceClient, service: "pinecone", modules: "@pinecone-database/pinecone"},
}

// namesTable tells db.delete(users), whose argument is imported from a schema, from a map's delete of a key.
func namesTable(c *call) bool {
	return len(c.args) == 1 && c.args[0].name != "" && c.args[0].items == nil && !c.callee.client.is(serviceClient)
}
