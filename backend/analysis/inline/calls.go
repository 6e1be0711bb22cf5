package inline

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
)

// onFirstArgument lists the functions that do one thing with their first
// argument. A name with a dot must end the callee's; one without must be its last part.
var onFirstArgument = []struct {
	kind  EffectKind
	names []string
}{
	{DeletesTree, []string{"rmtree", "remove_tree", "rm_rf", "rm_r", "remove_dir", "remove_entry", "remove_entry_secure", "rimraf", "rimrafSync", "rimraf.sync", "removeSync", "fs-extra.remove", "emptyDir", "emptyDirSync", "send2trash"}},
	{Deletes, []string{"os.remove", "file.remove", "unlink", "unlinkSync", "File.delete", "rm_f"}},
	{Reads, []string{"readFile", "readFileSync", "createReadStream", "readTextFile", "readTextFileSync", "Bun.file", "File.read", "File.readlines", "File.foreach", "IO.read", "IO.readlines", "file_get_contents", "readfile", "read_file", "read", "load_file", "read_json", "read_csv", "readLines", "fileinput.input"}},
	{Overwrites, []string{"writeFile", "writeFileSync", "createWriteStream", "writeTextFile", "writeTextFileSync", "truncateSync", "os.truncate", "Bun.write", "File.write", "IO.write", "file_put_contents", "to_csv", "to_parquet", "to_excel"}},
	{ReadsTree, []string{"tarfile.open.add", "ZipFile.write"}},
	{Appends, []string{"appendFile", "appendFileSync"}},
	{ChangesDir, []string{"chdir"}},
	{Queries, []string{"execute", "executescript", "exec_driver_sql", "exec", "prepare", "query", "sql", "postgres", "neon", "unsafe", "raw", "statement", "unprepared", "$executeRaw", "$executeRawUnsafe", "$queryRawUnsafe"}},
}

var (
	starters = []string{
		"system", "popen", "getoutput", "getstatusoutput", "Popen", "check_call", "check_output", "subprocess.run", "subprocess.call", "os.execute", "system2", "execvp", "execv", "create_subprocess_shell", "create_subprocess_exec",
		"execSync", "execFile", "execFileSync", "spawn", "spawnSync", "execa", "execaSync", "child_process.exec", "shell_exec", "passthru", "capture2", "capture3", "popen3", "$",
	}
	// wholesaleQueries are what document stores and ORMs call emptying a table.
	wholesaleQueries = []string{
		"dropDatabase", "drop_database", "drop_collection", "drop_all", "drop_table", "dropTable", "dropCollection", "flushAll", "flushDb",
		"delete_collection", "volumes.prune", "delete_table", "delete_bucket", "delete_db_instance", "delete_db_cluster", "delete_stack", "delete_cluster", "delete_volume", "terminate_instances",
		"flushall", "flushdb", "delete_all", "destroy_all",
	}
	printers = []string{"print", "pprint", "puts", "say", "var_dump", "print_r", "console.log", "console.error", "console.info", "console.dir", "stdout.write"}
	// downloaders return text from elsewhere, and vaults a credential.
	downloaders = []string{"urlopen", "requests.get", "httpx.get", "fetch", "b64decode", "decode64", "base64_decode", "atob", "HTTP.get"}
	vaults      = []string{"get_password", "get_secret_value", "access_secret_version", "get_frozen_credentials", "read_secret_version"}
	connectors  = []string{"connect", "create_engine", "Database", "DatabaseSync", "better-sqlite3"}
	httpClients = []string{"requests", "httpx", "axios"}
)

// comesFrom reads the name of a value, which lists the calls that made it. It returns one of the sources, or "".
func (v value) comesFrom(sources []string) string {
	for _, source := range sources {
		if strings.Contains(v.name, source) && strings.Contains("."+v.name+".", "."+source+".") {
			return source
		}
	}
	return ""
}

func isCalled(callee string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		before, found := strings.CutSuffix(callee, name)
		return found && (before == "" || strings.HasSuffix(before, "."))
	})
}

// arguments are those of one call.
type arguments []value

// at returns an argument by its position, or by its name.
func (a arguments) at(position int, key string) value {
	for i, argument := range a {
		if argument.key == key && key != "" || argument.key == "" && i == position {
			return argument
		}
	}
	return value{}
}

func (a arguments) texts() []string {
	var texts []string
	for _, argument := range a {
		switch {
		case argument.key != "":
		case len(argument.items) > 0 && argument.isList && len(texts)+len(argument.items) < maxValue:
			// A list among words is one that was spread.
			for _, item := range argument.items {
				texts = append(texts, item.text)
			}
		default:
			texts = append(texts, argument.text)
		}
	}
	return texts
}

// option finds a named argument, also in an object of options.
func (a arguments) option(key string) value {
	for _, argument := range a {
		if argument.key == key {
			return argument
		}
		if found := arguments(argument.items).at(-1, key); found.key != "" {
			return found
		}
	}
	return value{}
}

// call notes the effect of a call, and returns its value.
func (r *reader) call(callee, receiver value, args arguments) value {
	// A short name may stand for a long value.
	size := receiver.size()
	for _, argument := range args {
		size += argument.size()
	}
	if !r.Spend(size / 256) {
		return unknown
	}
	if parameters, isOwn := r.functions[callee.name[max(0, strings.LastIndexByte(callee.name, '.')):]]; isOwn {
		r.pass(parameters, args)
	}
	if result, isPure := r.evaluate(callee.name, receiver, args); isPure {
		return result
	}
	r.perform(callee.name, receiver, args)
	return value{text: action.Hole, name: callee.name}
}

func (r *reader) note(kind EffectKind, words ...string) {
	r.effects = append(r.effects, Effect{Kind: kind, Words: words})
}

// perform notes what a call does.
func (r *reader) perform(callee string, receiver value, args arguments) {
	first := args.at(0, "")
	switch owner, method := cutLast(callee); {
	case strings.HasPrefix(callee, "/"): // a method of a regular expression
	case isAmong(method, "exec", "eval", "Function", "runInThisContext") && first.comesFrom(downloaders) != "":
		r.note(RunsFetched, action.Hole)
	case callee == "eval" || callee == "exec" && r.language == &Python:
		r.readCode(first.text)
	case r.language == &Python && strings.HasSuffix(owner, ".git"):
		r.gitPython(method, args)
	case isCalled(callee, starters...), isAmong(callee, "run", "call", "exec"):
		r.start(callee, args)
	case isCalled(callee, printers...):
		r.print(args)
	case method == "load_dotenv", isCalled(callee, "dotenv.config"):
		r.LoadEnv(cmp.Or(args.option("path").text, args.at(0, "dotenv_path").text, ".env"))
	case isCalled(owner, httpClients...) && isAmong(method, "get", "post", "put", "patch", "delete"):
		r.note(Requests, method, args.at(0, "url").text)
	case callee == "fetch":
		r.note(Requests, cmp.Or(args.option("method").text, "get"), first.text)
	case callee == "duckdb.connect" && len(args) == 0:
		r.isScratch = true
	case isCalled(callee, connectors...) && len(args) > 0, first.text == ":memory:":
		r.isScratch = r.IsScratch(strings.TrimPrefix(first.text, "sqlite:///"))
	case r.emptiesTable(callee, args) && !r.isScratch:
		r.note(Destroys, method)
	default:
		r.touchFiles(callee, receiver, args)
	}
}

func (r *reader) print(args arguments) {
	shown := args.texts()
	for _, argument := range args {
		for _, entry := range argument.items {
			if entry.key != "" {
				shown = append(shown, entry.text)
			}
		}
		if vault := argument.comesFrom(vaults); vault != "" {
			r.note(PrintsCredential, vault)
		}
		if argument.key == "file" {
			return
		}
	}
	r.note(Prints, joinTexts(shown, " ").text)
}

// touchFiles notes what a call does to the file that is its first argument, or whose method it is.
func (r *reader) touchFiles(callee string, receiver value, args arguments) {
	subject, destination := args.at(0, "path"), cmp.Or(args.at(1, "dst").text, action.Hole)
	if callee == "unlink" && r.language == &Perl {
		subject = tuple(args...)
	}
	if subject.isList {
		subject = r.anyOf(subject)
	}
	first := cmp.Or(subject.text, args.at(0, "src").text)
	if r.language == &R {
		first = r.expandHome(first)
	}
	switch owner, method := cutLast(callee); {
	case isAmong(method, "open", "fopen", "openSync"):
		r.open(receiver, args)
	case isAmong(method, "read_text", "read_bytes"):
		r.note(Reads, receiver.text)
	case isAmong(method, "write_text", "write_bytes"):
		r.note(Overwrites, receiver.text)
	case method == "dotenv_values":
		r.note(Reads, cmp.Or(first, ".env"))
	case callee == "shutil.make_archive":
		r.note(ReadsTree, joinPath(cmp.Or(args.at(2, "root_dir").text, "."), args.at(3, "base_dir").text))
	case method == "rmtree" && first == "":
		r.note(DeletesTree, receiver.text)
	case method == "unlink" && first == "":
		r.note(Deletes, receiver.text)
	case first == "":
	case isAmong(method, "rename", "replace") && receiver.isPath() && len(args) == 1:
		r.note(Moves, receiver.text, first)
	case isCalled(callee, "rm", "rmSync", "rmdir", "rmdirSync", "Deno.remove", "unlink") && args.option("recursive").key != "":
		r.note(DeletesTree, first)
	case isCalled(callee, "rm", "rmSync", "Deno.remove"):
		r.note(Deletes, first)
	case isCalled(callee, "shutil.copy", "copy2", "copyfile", "copyFileSync", "copyFile", "FileUtils.cp", "cp_r"):
		r.note(Copies, first, destination)
	case isCalled(callee, "copytree", "cpSync", "fs.cp"):
		r.note(Copies, first+"/.", destination)
	case isCalled(callee, "shutil.move", "os.rename", "os.replace", "renameSync", "fs.rename", "promises.rename", "FileUtils.mv", "File.rename"), callee == "rename":
		r.note(Moves, first, destination)
	case isAmong(method, "symlink", "symlinkSync"):
		r.note(Appends, destination)
	default:
		// DuckDB's module itself queries a database in memory.
		for _, functions := range onFirstArgument {
			if isCalled(callee, functions.names...) && (functions.kind != Queries || !r.isScratch && owner != "duckdb") {
				r.note(functions.kind, first)
			}
		}
	}
}

// readCode follows the text that a program evaluates.
func (r *reader) readCode(code string) {
	if r.Spend(1+len(code)/16) && r.depth < maxDepth/2 {
		outer := r.tokens
		r.tokens = r.language.tokens(code)
		r.program()
		r.tokens = outer
	}
}

func (r *reader) emptiesTable(callee string, args arguments) bool {
	unfiltered := len(args) == 0 || args[0].name == "" && args[0].text == action.Hole && len(args[0].items) == 0
	return isCalled(callee, wholesaleQueries...) && !strings.Contains(callee, ".where.") || isCalled(callee, "objects.all.delete", "query.delete") ||
		isCalled(callee, "sequelize.sync") && args.option("force").name == "true" || isCalled(callee, "destroy") && args.option("truncate").name == "true" ||
		len(args) == 0 && (r.language == &PHP && isCalled(callee, "truncate") || strings.Contains(callee, "MongoClient.") && isCalled(callee, "drop")) ||
		unfiltered && (isCalled(callee, "deleteMany", "delete_many", "updateMany", "update_many") || strings.HasPrefix(callee, "db.") && isCalled(callee, "drop", "remove"))
}

func (r *reader) start(callee string, args arguments) {
	first, second := args.at(0, "args"), args.at(1, "")
	effect := Effect{Kind: RunsArgv, Dir: args.option("cwd").text, Input: args.option("input").text}
	switch {
	case first.isList:
		effect.Words = arguments(first.items).texts()
	case second.isList:
		effect.Words = append([]string{first.text}, arguments(second.items).texts()...)
	case (r.language.bareCalls || strings.HasSuffix(callee, "_exec")) && len(args.texts()) > 1:
		effect.Words = args.texts()
	default:
		effect.Kind, effect.Words = RunsText, []string{first.text}
	}
	r.effects = append(r.effects, effect)
}

func (r *reader) open(receiver value, args arguments) {
	file, mode := args.at(0, "file").text, args.at(1, "mode").text
	switch {
	case r.language == &Perl && len(args) > 2:
		file = args[2].text
	case r.language == &Perl:
		file = strings.TrimLeft(mode, "<> ")
		mode = strings.TrimSuffix(mode, file)
	case receiver.isPath():
		file, mode = receiver.text, args.at(0, "mode").text
	}
	switch {
	case strings.Contains(mode, "a") || strings.Contains(mode, ">>") || strings.Contains(mode, "r+"):
		r.note(Appends, file)
	case strings.ContainsAny(mode, "wx>"):
		r.note(Overwrites, file)
	default:
		r.note(Reads, file)
	}
}

// gitPython reads repo.git.push("origin", force=True), in which each named argument is a flag.
func (r *reader) gitPython(subcommand string, args arguments) {
	argv := []string{"git", strings.ReplaceAll(subcommand, "_", "-")}
	for _, argument := range args {
		if dashes := "--"[:min(2, len(argument.key))]; argument.name == "True" && argument.key != "" {
			argv = append(argv, dashes+strings.ReplaceAll(argument.key, "_", "-"))
		}
	}
	r.note(RunsArgv, append(argv, args.texts()...)...)
}
