package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"sayso/backend/text/words"
)

// grammar lists the ways to spell each <symbol>. The first way of each is the
// one that ends soonest, and <'symbol> is the same text as one quoted word.
// Whatever it spells stays in the working folder, and ends. No glob matches a
// file that a redirect makes, since in a pipeline that would be a race.
type grammar map[string][]string

var bashGrammar = grammar{
	"list": {"<command>", "<command>; <command>", "<command> && <list>", "<command> || <list>", "<state>; <list>", "<state> && <command>; <command>", "<state>\n<state>\n<list>"},
	"command": {
		"<simple>", "<simple>", "<simple> <redirect>", "<redirect> <simple>", "<wrapper> <simple>", "x=<value> <simple>", "! <simple>",
		"<simple> | <simple>", "( <list> )", "{ <list>; } <redirect>", "{ <simple> & wait; }",
		"if <condition>; then <list>; fi", "if <condition>; then <list>; elif <condition>; then <state>; else <list>; fi",
		"for x in <words>; do <body>; done", "for y; do <body>; done", "for ((i=0; i<2; i++)); do <body>; done",
		"while read -r y; do <body>; done <<< <value>", "printf '%s\\n' <words> | while read -r x; do <body>; done", "until <state> || :; do <list>; done",
		"case <value> in a*) <list>;; b|*.txt) <list>;& 'c d') <list>;;& *) <state>;; esac",
		"{ f() { <body>; }; f <words>; }", "{ g() { local x=<value>; <state>; <simple>; return 1; <simple>; }; g <word> || <simple>; }",
		"eval <'list>", "bash -c <'list> name <words>", "bash -ec <'list>", "bash <<< <'list>", "echo <'list> | bash",
		"{ echo <'list> > made.sh; bash made.sh <word>; }", "{ echo <'state> > made.env.sh; . ./made.env.sh; }", "( trap <'simple> EXIT; <list> )",
		"echo <words> | xargs <program> <word>", "printf '%s\\n' <words> | xargs -I% <program> x% %", "find . -name '*.txt' -exec <program> {} \\;",
		"{ <program> <<END\n$(<simple>) $x\nEND\n}", "echo <words> | tee <file> | <simple>", "{ touch seen.md && <program> *.md; }",
	},
	"body":    {"<list>", "<list>", "<condition> && break; <list>", "<condition> || continue; <list>", "<simple>; shift; <state>"},
	"simple":  {"<program> <word>", "<program> <words>", "<program>"},
	"program": {"alpha", "beta", "'alpha'", `be\ta`, "al{pha,}", "${p:-alpha}", "$(echo beta)", "gamma"},
	"wrapper": {"env", "env A=1 -- ", "timeout 9", "timeout -s KILL 9 nice -n 1", "command", "env -C sub", "stdbuf -oL", "time", "setsid -w"},
	"state": {
		"x=<value>", "y=<value>", "x+=<value>", "export y=<value>", "declare -x x=<value>", "unset x", "arr=(<words>)", "arr+=(<word>)", "set -- <words>", "shift",
		"cd <folder>", "cd <folder>", "pushd <folder> >/dev/null", "popd >/dev/null", "mkdir -p <new>", "touch <file>", "p=beta", "IFS=:", "set -f", "set -e",
		"shopt -s dotglob", "shopt -s nullglob", "read -r x <<< <value>", "printf -v y '%s-%s' <words>", ": ${z:=<plain>}", "((n++))", "exit",
	},
	"condition": {"<simple>", `[ "$x" = <value> ]`, "[[ $x == a* ]]", `test -z "$y"`, "[ -d <folder> ]", "[[ -n $y && ! -f a.txt ]]", "[ $# -gt 1 ]", "cd <folder>"},
	"redirect":  {"> <file>", ">> <file>", "2> <file>", "&> <file>", ">| <file>", "< a.txt", "< sub/c.txt", "2>&1", "3> <file>", "<> <file>", ">& <file>"},
	"file":      {"out", "sub/out", "'o ut'", `"o-${x//i/}.out"`, "link/out", "new/out", "~/out", "o-$(echo sub)"},
	"folder":    {"sub", "missing", "link", "link/..", "sub/deep", "new", "~", "-", `"$OLDPWD"`, "./sub/../sub"},
	"new":       {"new", "new/deep", "sub/new"},
	"words":     {"<word>", "<word> <word>", "<word> <word> <word>"},
	"word": {
		"<plain>", "<value>", "<value>", "$x", "$y", "$@", `"$@"`, `"a$@b"`, "$*", `"${arr[@]}"`, "${arr[*]}", "<plain>{1,2}", "{a..c}$x", "{x,<plain>/{y,z}}",
		"*.txt", "*i*", "sub/*.txt", "*/c.tx?", "[ab].txt", ".h*", "[sl]*/", `"*i*"`, "none*", "$(echo <words>)", "`echo <plain>`", "--key=<value>", "<(<simple>)",
	},
	"value": {
		"<plain>", "<plain>", `"$x"`, `"$1"`, `"c d"`, "'$x'", `c\ d`, `""`, `$'a\tb'`, `"a\"b\n"`, "a:b", "'*.txt'", "~", "~/a", `"$PWD"`, `"$HOME/$USER"`, `"$(pwd)"`,
		"${x:-<plain>}", `"${y:+<plain>}"`, `"${z-c d}"`, `"${x%.txt}"`, `"${x##*/}"`, `"${x/a/b}"`, `"${x^^}"`, "${#x}", `"${arr[1]}"`, "$#", "<plain>$y",
		`"$(<simple>)"`, `"$(dirname <value>)"`, `"$(basename <value>)"`, `"$(cd <folder> && pwd)"`, "$((1+2))", `"$(cat a.txt)"`,
	},
	"plain": {"a", "b", "a.txt", "sub/c.txt", "-f", "--long", "abc"},
}

// generate spells a symbol, taking the shortest ways once depth is used up.
func (g grammar) generate(random *rand.Rand, symbol string, depth int) string {
	ways := g[symbol]
	way := ways[0]
	if depth > 0 {
		way = ways[random.IntN(len(ways))]
	}
	var text strings.Builder
	for {
		before, after, found := strings.Cut(way, "<")
		if text.WriteString(before); !found {
			return text.String()
		}
		inner, rest, _ := strings.Cut(after, ">")
		name, quotes := strings.CutPrefix(inner, "'")
		if g[name] == nil {
			text.WriteString("<")
			way = after
			continue
		}
		left := depth
		switch name {
		case "list", "body", "simple", "value":
			left--
		}
		spelled := g.generate(random, name, left)
		if quotes {
			spelled = words.Join([]string{"", spelled})[3:]
		}
		text.WriteString(spelled)
		way = rest
	}
}

// command returns the generated command of a number. Most give their variables values first, as real ones do.
func (g grammar) command(number int) string {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	text := g.generate(random, "list", 3)
	if number%8 == 0 {
		return text
	}
	return fmt.Sprintf("export x=%s y= p= z=; arr=(); cd .; %s", g.generate(random, "plain", 1), text)
}
