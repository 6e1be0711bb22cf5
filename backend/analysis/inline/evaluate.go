package inline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
)

// The operators, members and calls that build a path or a command.

var (
	pathMakers = []string{"Path", "PosixPath", "PurePath", "Pathname", "Pathname.new", "path.join", "path.resolve", "File.join"}
	// textKeepers return what they are given, as far as a path, a command or a secret goes.
	textKeepers = []string{
		"str", "String", "abspath", "realpath", "normpath", "fspath", "resolve", "absolute", "as_posix", "to_s", "toString", "text", "strip",
		"repr", "dict", "dumps", "stringify", "shlex.quote",
	}
	environments = []string{"environ", "process.env", "Bun.env", "Deno.env", "ENV", "$ENV", "$_ENV"}
)

func (r *reader) operate(left value, operator string, right value) value {
	switch {
	case len(left.text)+len(right.text) > maxValue || len(left.items)+len(right.items) > maxValue || !r.Spend((left.size()+right.size())/256):
		return unknown
	case operator == "/":
		return value{text: joinPath(left.text, right.text)}
	case operator == "%" && right.isList:
		return fillPercents(left.text, right.items)
	case operator == "%":
		return fillPercents(left.text, arguments{right})
	case left.isList && right.isList:
		left.items = slices.Concat(left.items, right.items)
	case left.isList && strings.HasPrefix(right.text, choiceMark):
		left.items = append(slices.Clip(left.items), value{text: right.text})
	case left.isList:
		left.items = append(slices.Clip(left.items), unknown)
	default:
		return value{text: left.text + right.text}
	}
	return left
}

func fillPercents(format string, args arguments) value {
	parts := strings.Split(format, "%")
	for i, part := range parts[1:] {
		filling := action.Hole
		if rest, isText := strings.CutPrefix(part, "s"); isText && len(parts)-1 == len(args) {
			filling, part = args[i].text, rest
		}
		parts[i+1] = filling + part
	}
	return joinTexts(parts, "")
}

// fillBraces is Python's str.format.
func fillBraces(format string, args arguments) value {
	parts := splitExpressions(format, "{")
	for i := 1; i < len(parts); i += 2 {
		position, err := strconv.Atoi(cmp.Or(parts[i], strconv.Itoa(i/2)))
		if err != nil {
			position = -1
		}
		parts[i] = cmp.Or(args.at(position, parts[i]).text, action.Hole)
	}
	return joinTexts(parts, "")
}

func joinTexts(parts []string, separator string) value {
	length := 0
	for _, part := range parts {
		if length += len(part) + len(separator); length > maxValue {
			return unknown
		}
	}
	return value{text: strings.Join(parts, separator)}
}

func joinPath(folder, name string) string {
	if strings.HasPrefix(name, "/") || folder == "" {
		return name
	}
	return strings.TrimSuffix(folder, "/") + "/" + name
}

func (r *reader) named(dotted string) value {
	const longest = 512 // the end of a chain of calls says what it does
	dotted = dotted[max(0, len(dotted)-longest):]
	found := value{text: action.Hole, name: dotted}
	switch owner, last := cutLast(dotted); {
	case isCalled(owner, environments...):
		found.text = r.Getenv(last)
	case isCalled(dotted, environments...):
		found.text = r.Environ()
	case strings.EqualFold(strings.TrimPrefix(last, "$"), "argv") && r.Spend(len(r.Args())/16):
		found.isList, found.items = true, slices.Repeat([]value{unknown}, r.language.firstArgument)
		for _, argument := range r.Args() {
			found.items = append(found.items, value{text: argument})
		}
	}
	return found
}

// cutLast splits a dotted name before its last part.
func cutLast(dotted string) (owner, last string) {
	at := strings.LastIndexByte(dotted, '.')
	return dotted[:max(0, at)], dotted[at+1:]
}

func (r *reader) member(of value, name string) value {
	if name == "parent" && action.Known(of.text) {
		return value{text: of.text + "/.."}
	}
	if !r.Spend(len(of.items) / 16) {
		return unknown
	}
	if entry := arguments(of.items).at(-1, name); entry.key != "" {
		entry.key = ""
		return entry
	}
	return r.named(of.name + "." + name)
}

// index reads a["b"] as a.b.
func (r *reader) index(of value, keys []value) value {
	if len(keys) != 1 {
		return unknown
	}
	switch n, err := strconv.Atoi(keys[0].name); {
	case keys[0].key != "" && keys[0].name == "":
		return from(of, keys[0].key)
	case keys[0].key != "":
		return unknown
	case err == nil && of.isList && n < len(of.items):
		return of.items[n]
	default:
		return r.member(of, strings.Trim(keys[0].text+keys[0].name, action.Hole))
	}
}

// from returns the end of a list, as in list[1:].
func from(list value, start string) value {
	if n, err := strconv.Atoi(start); err == nil && list.isList && n >= 0 && n < len(list.items) {
		return tuple(list.items[n:]...)
	}
	return unknown
}

// module is the value of an import.
func (r *reader) module(name string) value {
	switch {
	case name == "dotenv/config":
		r.LoadEnv(".env")
	case strings.HasSuffix(name, ".json"):
		r.note(Reads, name)
	}
	return value{text: action.Hole, name: strings.TrimSuffix(strings.TrimPrefix(name, "node:"), "/promises")}
}

// evaluate works out a call, if it is one that has no effect.
func (r *reader) evaluate(callee string, receiver value, args arguments) (result value, isPure bool) {
	subject := receiver
	if len(args) > 0 {
		subject = args[0]
	}
	switch owner, method := cutLast(callee); {
	case isCalled(callee, "require", "__import__", "import"):
		return r.module(subject.text), true
	case isCalled(callee, "homedir", "Path.home", "Dir.home"):
		return value{text: r.Getenv("HOME")}, true
	case isAmong(method, "mkdtemp", "mkdtempSync", "TemporaryDirectory", "mktmpdir") && args.option("dir").key == "":
		return value{text: r.MakeTemp()}, true
	case method == "getenv", isAmong(method, "get", "fetch") && isCalled(owner, environments...):
		return value{text: r.Getenv(subject.text)}, true
	case isAmong(method, "getcwd", "cwd") || isCalled(callee, "Dir.pwd"):
		return value{text: "."}, true
	case isAmong(method, "expanduser", "expand_path", "expandvars"):
		return value{text: r.expandHome(subject.text)}, true
	case method == "dirname":
		return r.member(subject, "parent"), true
	case isCalled(callee, pathMakers...), method == "joinpath":
		parts := args.texts()
		if method == "joinpath" {
			parts = append([]string{receiver.text}, parts...)
		}
		for _, part := range parts {
			result = r.operate(result, "/", value{text: part})
		}
		return result, true
	case isAmong(method, "listdir", "readdirSync", "readdir"):
		return listOf(action.Hole), true
	case isAmong(method, "iterdir", "rglob", "glob", "iglob", "globSync"):
		return r.glob(receiver, args), true
	case isCalled(callee, "os.walk"):
		return tuple(tuple(value{text: subject.text})), true // the folder, and not the names in it
	case isAmong(method, "enumerate", "items", "entries") && r.Spend(len(subject.items)):
		return pairs(subject), true
	case method == "slice" && len(args) == 1:
		return from(receiver, subject.name), true
	case method == "with_name":
		return r.operate(r.member(receiver, "parent"), "/", subject), true
	case isAmong(method, "sorted", "list") && subject.isList:
		return subject, true
	case isCalled(callee, textKeepers...):
		return value{text: subject.text}, true
	default:
		return r.evaluateText(method, receiver, subject, args)
	}
}

// evaluateText works out the methods of strings and lists. Subject is the first argument, or else the receiver.
func (r *reader) evaluateText(method string, receiver, subject value, args arguments) (result value, isPure bool) {
	switch {
	case method == "format" && r.language == &Python && r.Spend(len(receiver.text)*(1+len(args))/256):
		return fillBraces(receiver.text, args), true
	case method == "join" && receiver.isList && len(args) == 1:
		return joinTexts(arguments(receiver.items).texts(), subject.text), true
	case method == "join" && subject.isList && action.Known(receiver.text):
		return joinTexts(arguments(subject.items).texts(), receiver.text), true
	case method == "split" && action.Known(subject.text):
		if len(args) > 0 && subject.text == " " {
			subject = receiver
		}
		if strings.Contains(subject.text, choiceMark) {
			return subject, true // a shell splits it the same way, once it is filled in
		}
		return splitWords(subject.text), true
	default:
		return value{}, false
	}
}

func (r *reader) glob(receiver value, args arguments) value {
	pattern := strings.ReplaceAll(cmp.Or(args.at(0, "pattern").text, "*"), "**/", "")
	if receiver.isPath() {
		pattern = joinPath(receiver.text, pattern)
	}
	if r.language == &Perl {
		return value{text: strings.ReplaceAll(r.expandHome(pattern), "*", action.Hole)}
	}
	return listOf(strings.ReplaceAll(pattern, "*", action.Hole))
}

// isPath tells a Path whose method is called from a module whose function is.
func (v value) isPath() bool { return v.name == "" && v.text != "" && v.text != action.Hole }

func splitWords(text string) value {
	list := tuple()
	for word := range strings.FieldsSeq(text) {
		list.items = append(list.items, value{text: word})
	}
	return list
}

// listOf is a list whose items all have one form.
func listOf(form string) value { return tuple(value{text: form}) }

func tuple(items ...value) value { return value{text: action.Hole, items: items, isList: true} }

// pairs lists the keys or indexes of a collection with its items.
func pairs(collection value) value {
	list := tuple()
	for _, item := range collection.items {
		key := value{text: cmp.Or(item.key, action.Hole)}
		item.key = ""
		list.items = append(list.items, tuple(key, item))
	}
	return list
}

func (r *reader) expandHome(name string) string {
	if strings.HasPrefix(name, choiceMark) {
		return homeMark + name
	}
	for _, home := range []string{"~", "$HOME"} {
		if below, within := action.Below(home, name); within {
			return joinPath(r.Getenv("HOME"), below)
		}
	}
	return name
}
