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
	{DeletesTree, []string{"rmtree", "remove_tree", "rm_rf", "rm_r", "remove_dir", "remove_entry", "remove_entry_secure", "rimraf", "rimrafSync", "rimraf.sync", "removeSync", "fs-extra.remove", "emptyDir", "emptyDirSync"}},
	{Deletes, []string{"os.remove", "unlink", "unlinkSync", "File.delete", "rm_f"}},
	{Reads, []string{"readFile", "readFileSync", "createReadStream", "readTextFile", "readTextFileSync", "Bun.file", "File.read", "File.readlines", "File.foreach", "IO.read", "IO.readlines", "file_get_contents", "readfile", "read_file", "dotenv_values", "read", "load_file", "read_json", "read_csv", "readLines"}},
	{Overwrites, []string{"writeFile", "writeFileSync", "createWriteStream", "writeTextFile", "writeTextFileSync", "truncateSync", "os.truncate", "Bun.write", "File.write", "IO.write", "file_put_contents"}},
	{Appends, []string{"appendFile", "appendFileSync"}},
	{ChangesDir, []string{"chdir"}},
	{Queries, []string{"execute", "executescript", "query", "raw", "$executeRaw", "$executeRawUnsafe", "$queryRawUnsafe"}},
}

var (
	starters = []string{
		"system", "popen", "getoutput", "getstatusoutput", "Popen", "check_call", "check_output", "subprocess.run", "subprocess.call", "os.execute", "system2", "execvp", "execv", "create_subprocess_shell",
		"execSync", "execFile", "execFileSync", "spawn", "spawnSync", "execa", "execaSync", "child_process.exec", "shell_exec", "passthru", "capture2", "capture3", "popen3", "$",
	}
	// wholesaleQueries are what document stores and ORMs call emptying a table.
	wholesaleQueries = []string{
		"dropDatabase", "drop_database", "drop_collection", "drop_all", "drop_table", "dropTable", "dropCollection", "flushAll", "flushDb",
		"delete_table", "delete_bucket", "delete_db_instance", "delete_db_cluster", "delete_stack", "delete_cluster", "delete_volume", "terminate_instances",
		"flushall", "flushdb", "delete_all", "destroy_all",
	}
	pathMakers  = []string{"Path", "PosixPath", "PurePath", "Pathname", "Pathname.new", "path.join", "path.resolve", "File.join"}
	pathKeepers = []string{"str", "String", "abspath", "realpath", "normpath", "fspath", "resolve", "absolute", "to_s", "toString", "text", "strip"}
)

// isFetched reads the name of a value, which lists the calls that made it.
func isFetched(name string) bool {
	return slices.ContainsFunc([]string{"urlopen", "requests.get", "httpx.get", "fetch", "b64decode", "decode64", "base64_decode", "atob", "HTTP.get"}, func(source string) bool {
		return strings.Contains("."+name+".", "."+source+".")
	})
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
		if argument.key == "" {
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
		if found := arguments(argument.items).option(key); found.key != "" {
			return found
		}
	}
	return value{}
}

// call notes the effect of a call, and returns its value.
func (r *reader) call(callee, receiver value, args arguments) value {
	if parameters, isOwn := r.functions[callee.name]; isOwn {
		r.pass(parameters, args)
	}
	if result, isPure := r.evaluate(callee.name, receiver, args); isPure {
		return result
	}
	r.perform(callee.name, receiver, args)
	return value{text: action.Hole, name: callee.name}
}

// evaluate works out the calls that build a path or a command.
func (r *reader) evaluate(callee string, receiver value, args arguments) (value, bool) {
	subject := receiver
	if len(args) > 0 {
		subject = args[0]
	}
	switch {
	case isCalled(callee, "require", "__import__", "import"):
		return value{text: action.Hole, name: strings.TrimSuffix(strings.TrimPrefix(subject.text, "node:"), "/promises")}, true
	case isCalled(callee, "homedir", "Path.home", "Dir.home"), isCalled(callee, "getenv", "get", "fetch") && subject.text == "HOME":
		return value{text: r.home}, true
	case isCalled(callee, "getcwd", "cwd", "Dir.pwd"):
		return value{text: "."}, true
	case isCalled(callee, "expanduser", "expand_path", "expandvars"):
		return value{text: r.expandHome(subject.text)}, true
	case isCalled(callee, pathMakers...), isCalled(callee, "joinpath"):
		joined := ""
		if isCalled(callee, "joinpath") {
			joined = receiver.text
		}
		for _, part := range args.texts() {
			joined = joinPath(joined, part)
		}
		return value{text: joined}, true
	case isCalled(callee, "listdir", "readdirSync", "readdir"):
		return listOf(action.Hole), true
	case isCalled(callee, "iterdir", "rglob", "glob", "iglob", "globSync"):
		pattern := strings.ReplaceAll(cmp.Or(args.at(0, "pattern").text, "*"), "**/", "")
		if receiver.name == "" && action.Known(receiver.text) {
			pattern = joinPath(receiver.text, pattern)
		}
		if r.language == &Perl {
			return value{text: strings.ReplaceAll(r.expandHome(pattern), "*", action.Hole)}, true
		}
		return listOf(strings.ReplaceAll(pattern, "*", action.Hole)), true
	case isCalled(callee, "os.walk"):
		return listOf(subject.text), true
	case isCalled(callee, "split") && action.Known(subject.text):
		if len(args) > 0 && subject.text == " " {
			subject = receiver
		}
		if strings.Contains(subject.text, choiceMark) {
			return subject, true // a shell splits it the same way, once it is filled in
		}
		return splitWords(subject.text), true
	case isCalled(callee, pathKeepers...):
		return value{text: subject.text}, true
	default:
		return value{}, false
	}
}

func splitWords(text string) value {
	list := value{text: action.Hole, isList: true}
	for word := range strings.FieldsSeq(text) {
		list.items = append(list.items, value{text: word})
	}
	return list
}

// listOf is a list whose items all have one form.
func listOf(form string) value {
	return value{text: action.Hole, items: []value{{text: form}}, isList: true}
}

func (r *reader) expandHome(name string) string {
	for _, home := range []string{"~", "$HOME"} {
		if below, within := action.Below(home, name); within {
			return joinPath(r.home, below)
		}
	}
	return name
}

func (r *reader) perform(callee string, receiver value, args arguments) {
	first := args.at(0, "path").text
	if r.language == &R {
		first = r.expandHome(first)
	}
	isBare := !strings.Contains(callee, ".")
	switch {
	case isCalled(callee, "exec", "eval", "Function", "runInThisContext") && isFetched(args.at(0, "").name):
		r.note(RunsFetched, action.Hole)
	case isBare && (callee == "eval" || callee == "exec" && r.language == &Python):
		r.readCode(first)
	case r.language == &Python && strings.HasSuffix(callee[:max(0, strings.LastIndexByte(callee, '.'))], ".git"):
		r.gitPython(callee[strings.LastIndexByte(callee, '.')+1:], args)
	case first == ":memory:":
		r.isScratch = true
	case isCalled(callee, starters...), isBare && (callee == "run" || callee == "call" || callee == "exec" && r.language != &Python):
		r.start(args)
	case isCalled(callee, "open", "fopen", "openSync"):
		r.open(receiver, args)
	case isCalled(callee, "read_text", "read_bytes"):
		r.note(Reads, receiver.text)
	case isCalled(callee, "write_text", "write_bytes"):
		r.note(Overwrites, receiver.text)
	case isCalled(callee, "rmtree") && first == "":
		r.note(DeletesTree, receiver.text)
	case isCalled(callee, "unlink") && first == "":
		r.note(Deletes, receiver.text)
	case isCalled(callee, "rm", "rmSync", "rmdir", "rmdirSync", "Deno.remove", "unlink") && args.option("recursive").key != "":
		r.note(DeletesTree, first)
	case isCalled(callee, "rm", "rmSync", "Deno.remove"):
		r.note(Deletes, first)
	case isCalled(callee, "shutil.copy", "copy2", "copyfile", "copyFileSync", "copyFile", "FileUtils.cp", "copytree", "cpSync", "cp_r"):
		r.note(ReadsTree, first)
		r.note(Appends, args.at(1, "dst").text)
	case isCalled(callee, "shutil.move", "os.rename", "os.replace", "renameSync", "FileUtils.mv", "File.rename"):
		r.note(Moves, first)
		r.note(Appends, args.at(1, "dst").text)
	case r.emptiesTable(callee, args):
		r.note(Destroys, callee[strings.LastIndexByte(callee, '.')+1:])
	default:
		for _, functions := range onFirstArgument {
			if first != "" && isCalled(callee, functions.names...) && (functions.kind != Queries || !r.isScratch) {
				r.note(functions.kind, first)
			}
		}
	}
}

// readCode follows the text that a program evaluates.
func (r *reader) readCode(code string) {
	if r.spend(1+len(code)/16) && r.depth < maxDepth/2 {
		outer := r.tokens
		r.tokens = r.language.tokens(code)
		r.program()
		r.tokens = outer
	}
}

func (r *reader) emptiesTable(callee string, args arguments) bool {
	unfiltered := len(args) == 0 || args[0].name == "" && args[0].text == action.Hole && len(args[0].items) == 0
	return isCalled(callee, wholesaleQueries...) && !strings.Contains(callee, ".where.") || isCalled(callee, "objects.all.delete") ||
		len(args) == 0 && r.language == &PHP && isCalled(callee, "truncate") ||
		unfiltered && (isCalled(callee, "deleteMany", "delete_many", "updateMany", "update_many") || strings.HasPrefix(callee, "db.") && isCalled(callee, "drop", "remove"))
}

func (r *reader) start(args arguments) {
	first, second := args.at(0, "args"), args.at(1, "")
	effect := Effect{Kind: RunsArgv, Dir: args.option("cwd").text}
	switch {
	case first.isList:
		effect.Words = arguments(first.items).texts()
	case second.isList:
		effect.Words = append([]string{first.text}, arguments(second.items).texts()...)
	case r.language.bareCalls && len(args) > 1:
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
	case receiver.name == "" && action.Known(receiver.text) && receiver.text != "":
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
	r.effects = append(r.effects, Effect{Kind: RunsArgv, Words: append(argv, args.texts()...)})
}
