package inline

import (
	"cmp"
	"strings"

	"sayso/backend/analysis/inline/syntax"
)

// Python is the language of that name.
var Python = Language{
	Name: "Python", parse: parsePython, calls: pythonCalls, libraries: pythonLibraries,
	environments: "os.environ environ", arguments: "sys.argv argv", firstArgument: 1,
}

func parsePython(code string) *syntax.Node { return syntax.Python.Parse(code) }

var pythonCalls = []knownCall{
	{names: "__import__ import_module", do: importsModule},
	{names: "getenv environ.get", do: givesVariable},
	{names: "load_dotenv", do: loadsEnvFile},
	{names: "Path.home", do: givesHome},
	{names: "getcwd cwd", do: givesWorkingDir},
	{names: "mkdtemp TemporaryDirectory", do: makesTempDir},
	{names: "expanduser expandvars", do: expandsHome},
	{names: "dirname", do: givesParent},
	{names: "with_name", do: givesSibling},
	{names: "Path PosixPath PurePath path.join", do: joinsPath},
	{names: "joinpath", do: extendsPath},
	{names: "listdir", do: listsNames},
	{names: "iterdir glob iglob rglob", do: globs},
	{names: "os.walk", do: walksFolder},
	{names: "enumerate items", do: givesPairs},
	{names: "^sorted ^list ^tuple", do: keepsValue},
	{names: "^dict", do: makesObject},
	{names: "^str ^repr abspath realpath normpath fspath dumps dedent shlex.quote quote quote_plus urlencode ^text sqlalchemy.text sql.SQL", do: keepsText},
	{names: "resolve absolute as_posix strip rstrip lstrip encode decode", do: keepsReceiver},
	{names: "b64encode urlsafe_b64encode", do: encodes},
	{names: "b64decode", do: decodes},
	{names: "format", do: formatsBraces},
	{names: "join", do: joinsList},
	{names: "split", do: splitsWords},

	{names: "open", do: opensFile},
	{names: "read_text read_bytes", do: readsReceiver},
	{names: "write_text write_bytes", do: overwritesReceiver},
	{names: "read read_json read_csv fileinput.input", when: hasArguments, do: readsFile},
	{names: "dotenv_values", do: readsEnvFile},
	{names: "to_csv to_parquet to_excel os.truncate", when: hasArguments, do: overwritesFile},
	{names: "tarfile.open.add ZipFile.write", do: readsTree},
	{names: "shutil.make_archive", do: archivesTree},
	{names: "os.remove unlink", when: isOffline, do: deletesFile},
	{names: "rmtree remove_tree send2trash", do: deletesTree},
	{names: "shutil.copy copy2 copyfile", do: copiesFile},
	{names: "copytree", do: copiesTree},
	{names: "shutil.move os.rename os.replace", do: movesFile},
	{names: "rename replace", when: renamesPath, do: movesReceiver},
	{names: "symlink", do: makesLink},
	{names: "chdir", do: changesDir},

	{names: "system popen Popen getoutput getstatusoutput check_call check_output subprocess.run subprocess.call ^run ^call " +
		"execv execvp create_subprocess_shell pexpect.spawn", do: startsCommand},
	{names: "create_subprocess_exec", do: startsWords},
	{names: "git.push git.reset git.clean git.checkout git.restore git.branch git.stash git.rm git.rebase git.switch git.worktree " +
		"git.update_ref git.commit git.merge git.tag git.config", do: runsGit},
	{names: "^exec ^eval", do: evaluatesCode},
	{names: "print pprint stdout.write stderr.write", do: prints},
	{names: "get_password get_secret_value access_secret_version get_frozen_credentials read_secret_version", do: readsVault},
	{names: "pycurl.Curl", do: makesRequest},
	{names: "django.core.mail.send_mail send_mass_mail mail_admins", do: sendsMail},
}

var pythonLibraries = []library{
	{kind: httpClient, modules: "requests httpx aiohttp urllib3 urllib.request urllib2 http.client urlopen niquests curl_cffi"},
	{kind: mailClient, modules: "smtplib aiosmtplib yagmail"},

	{kind: databaseClient, service: "postgres", modules: "psycopg psycopg2 asyncpg pg8000"},
	{kind: databaseClient, service: "mysql", modules: "pymysql MySQLdb mysql.connector aiomysql mariadb"},
	{kind: databaseClient, service: "sqlite", modules: "sqlite3 aiosqlite"},
	{kind: databaseClient, service: "duckdb", modules: "duckdb"},
	{kind: databaseClient, service: "sqlserver", modules: "pyodbc pymssql"},
	{kind: databaseClient, service: "oracle", modules: "oracledb cx_Oracle"},
	{kind: databaseClient, service: "mongodb", modules: "pymongo motor motor.motor_asyncio"},
	{kind: databaseClient, service: "redis", modules: "redis redis.asyncio valkey"},
	{kind: databaseClient, modules: "sqlalchemy sqlalchemy.orm sqlalchemy.ext.asyncio sqlmodel"},

	{kind: serviceClient, service: "aws", modules: "boto3 aioboto3"},
	{kind: serviceClient, service: "gcp", modules: "google.cloud googleapiclient.discovery"},
	{kind: serviceClient, service: "azure", modules: "azure.storage.blob azure.mgmt.resource azure.mgmt.compute azure.cosmos azure.keyvault.secrets"},
	{kind: serviceClient, service: "firebase", modules: "firebase_admin"},
	{kind: serviceClient, service: "supabase", modules: "supabase"},
	{kind: serviceClient, service: "cloudflare", modules: "cloudflare"},
	{kind: serviceClient, service: "stripe", modules: "stripe"},
	{kind: serviceClient, service: "twilio", modules: "twilio.rest"},
	{kind: serviceClient, service: "sendgrid", modules: "sendgrid"},
	{kind: serviceClient, service: "resend", modules: "resend"},
	{kind: serviceClient, service: "slack", modules: "slack_sdk"},
	{kind: serviceClient, service: "pinecone", modules: "pinecone"},
	{kind: serviceClient, service: "huggingface", modules: "huggingface_hub"},
}

// isOffline tells a file's unlink from that of a key in Redis.
func isOffline(c *call) bool { return c.callee.client == nil }

func readsEnvFile(c *call) { c.noteFile(Reads, cmp.Or(c.args.at(0, "dotenv_path").text, ".env")) }

func archivesTree(c *call) {
	c.note(ReadsTree, joinPath(cmp.Or(c.args.at(2, "root_dir").text, "."), c.args.at(3, "base_dir").text))
}

// renamesPath tells a Path's replace from a string's, which has two arguments.
func renamesPath(c *call) bool { return c.receiver.isPath() && len(c.args) == 1 && c.args[0].key == "" }

func movesReceiver(c *call) { c.note(Moves, c.receiver.text, c.args[0].text) }

// runsGit reads GitPython's repo.git.push("origin", force=True), in which each named argument is a flag.
func runsGit(c *call) {
	argv := []string{"git", strings.ReplaceAll(c.method, "_", "-")}
	for _, argument := range c.args {
		if dashes := "--"[:min(2, len(argument.key))]; argument.isTrue() && argument.key != "" {
			argv = append(argv, dashes+strings.ReplaceAll(argument.key, "_", "-"))
		}
	}
	c.note(RunsArgv, append(argv, texts(c.args)...)...)
}
