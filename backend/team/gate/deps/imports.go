package deps

import (
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Each expression starts with a literal, which lets the search skip ahead. So matches checks the word's start.
var (
	pythonImport  = regexp.MustCompile(`import\b[ \t]*(\([^)]*\)|[^\n;]*)`)
	pythonName    = regexp.MustCompile(`([\w.]+|\*)(?:\s+as\s+\w+)?`)
	pythonLoaders = []*regexp.Regexp{
		regexp.MustCompile(`__import__\s*\(\s*["']( +)`),
		regexp.MustCompile(`import_module\s*\(\s*["']( +)`),
	}
	javaScriptLoaders = []*regexp.Regexp{
		regexp.MustCompile(`from\s*["']( +)`),
		regexp.MustCompile("import\\s*\\(?\\s*[\"'`]( +)"),
		regexp.MustCompile("require\\s*\\(\\s*[\"'`]( +)"),
	}
	rustStatements = []*regexp.Regexp{regexp.MustCompile(`use\s+([^;]*)`), regexp.MustCompile(`extern\s+crate\s+(\w+)`)}
	rustTreePart   = regexp.MustCompile(`\bas\s+\w+|\w+(?:::\w+)*|[{},]`)
)

func isWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

func matches(expression *regexp.Regexp, code string) [][]int {
	return slices.DeleteFunc(expression.FindAllStringSubmatchIndex(code, -1), func(match []int) bool {
		return match[0] > 0 && isWordByte(code[match[0]-1])
	})
}

// quoted reads from text the strings that the loaders find, blanked, in its code.
func quoted(e *ecosystem, loaders []*regexp.Regexp, text, code string) []Dependency {
	var found []Dependency
	for _, loader := range loaders {
		for _, match := range matches(loader, code) {
			found = append(found, Dependency{text[match[2]:match[3]], match[2], e})
		}
	}
	return found
}

func pythonImports(text string) []Dependency {
	code := strings.ReplaceAll(blank(text, pythonSyntax), "\\\n", "  ")
	found := quoted(python, pythonLoaders, text, code)
	for _, match := range matches(pythonImport, code) {
		head := strings.Fields(code[strings.LastIndexAny(code[:match[0]], "\n;:")+1 : match[0]])
		prefix := ""
		if len(head) == 2 && head[0] == "from" {
			prefix = head[1] + "."
		} else if len(head) > 0 {
			continue
		}
		if prefix != "" {
			found = append(found, Dependency{head[1], match[0], python})
		}
		for _, name := range pythonName.FindAllStringSubmatchIndex(code[match[2]:match[3]], -1) {
			found = append(found, Dependency{prefix + code[match[2]+name[2]:match[2]+name[3]], match[2] + name[2], python})
		}
	}
	return found
}

func javaScriptImports(text string) []Dependency {
	found := quoted(javaScript, javaScriptLoaders, text, blank(text, javaScriptSyntax))
	for _, dependency := range found {
		if scheme, name, ok := strings.Cut(dependency.Name, ":"); ok && (scheme == "node" || scheme == "npm") {
			found = append(found, Dependency{withoutVersion(name), dependency.Offset, javaScript})
		}
	}
	return found
}

// withoutVersion turns "@scope/name@2" into "@scope/name".
func withoutVersion(name string) string {
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		return name[:at]
	}
	return name
}

// goImports scans and does not parse, so that a fault elsewhere in the file hides no import.
func goImports(text string) []Dependency {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(text), nil, 0)
	var found []Dependency
	for {
		switch position, kind, literal := tokens.Scan(); kind {
		case token.STRING:
			if name, err := strconv.Unquote(literal); err == nil {
				found = append(found, Dependency{name, file.Offset(position), golang})
			}
		case token.EOF, token.CONST, token.VAR, token.TYPE, token.FUNC:
			// Before the first of these, every string is an import.
			return found
		default:
		}
	}
}

func rustImports(text string) []Dependency {
	code := blank(text, rustSyntax)
	rest := []byte(code)
	var found []Dependency
	for _, statement := range rustStatements {
		for _, match := range matches(statement, code) {
			found = append(found, rustTree(code[match[2]:match[3]], match[2])...)
			clear(rest[match[2]:match[3]])
		}
	}
	return append(found, rustPaths(string(rest))...)
}

// rustTree spells out each path of a tree such as a::{b, c::d as e}.
func rustTree(tree string, offset int) []Dependency {
	var found []Dependency
	var open []string
	last := ""
	for _, span := range rustTreePart.FindAllStringIndex(tree, -1) {
		switch part := tree[span[0]:span[1]]; {
		case part == "{":
			open, last = append(open, last), ""
		case part == "}":
			open = open[:max(len(open)-1, 0)]
		case part == ",":
			last = ""
		case len(strings.Fields(part)) == 1:
			last = part
			name := strings.TrimLeft(strings.Join(open, "::")+"::"+part, ":")
			found = append(found, Dependency{name, offset + span[0], rust})
		}
	}
	return found
}

// rustPaths finds paths such as rand::random, which reach a crate with no use.
func rustPaths(code string) []Dependency {
	var found []Dependency
	for end := 0; ; {
		next := strings.Index(code[end:], "::")
		if next < 0 {
			return found
		}
		start := end + next
		for end = start; end < len(code) && (isWordByte(code[end]) || code[end] == ':'); {
			end++
		}
		for start > 0 && isWordByte(code[start-1]) {
			start--
		}
		// What follows a dot is a method, as in x.parse::<u8>().
		if start == 0 || code[start-1] != '.' {
			found = append(found, Dependency{strings.Trim(code[start:end], ":"), start, rust})
		}
	}
}
