package analysis_test

import (
	"slices"
	"strings"
)

// zshWays are the spellings that zsh adds to those of bash.
var zshWays = grammar{
	"command": {
		"<simple> <redirect> <redirect>", "echo <words> | read -r x", "<simple> | cd <folder>", "() { <body>; }", "{ <simple> }",
		"noglob <simple>", "nocorrect <simple>", "command cd <folder>", "print -r -- <'list> | zsh", "echo <'simple> > out | zsh",
		"echo <'simple> | zsh <<< <'simple>", "print -l <words> | xargs <program>", "{ function h k { <body> }; k <words>; }",
		"{ f() { trap <'simple> EXIT; <state>; }; f <word>; <state>; }", "case <value> in (a|b)*) <list>;; b*) <list>;| *) <state>;; esac",
	},
	"program": {"=alpha", "$p", "${=p:-alpha b}"},
	"state": {
		"x=(<words>)", "arr=<value>", "arr+=<value>", "arr=(<words> <words>)", "arr[2]=<plain>", "set -A arr <plain> b", "typeset -U arr", "typeset -u y",
		"setopt null_glob", "setopt globdots", "setopt shwordsplit", "unsetopt glob", "setopt extendedglob", "set -F", "chdir <folder>",
		"x='a b'", "y='*.txt'", "print -v y <plain>", "emulate -L zsh",
	},
	"condition": {"[[ $x == (a|b) ]]", "[[ a.txt == $y ]]", "(( $+x ))"},
	"redirect":  {">! <file>", ">>! <file>", "&>! <file>", ">>| <file>", ">>& <file>", "> {out,sub/out}"},
	"word": {
		"$arr", "$arr", `"$arr"`, "$arr[1]", "$arr[-1]", "${arr[2,3]}", `"${(@)arr}"`, "a${^arr}b", "x$arr", "${=x}", "${~y}", "${arr:t}", "${arr%.txt}",
		"${arr:#a*}", `${(f)"$(print -l <words>)"}`, "${(s:/:)x}", `"${(s:.:)x}"`, "${(o)arr}", "${@[2]}", "=beta", "{1..$#}", "~PWD",
		"*i*(N)", "none*(N)", "s*(/)", "*.txt(.)", "*i*(D.)", "[sl]*(/)", "**/*.txt", "sub/d**", "**/d*(/N)", "(a|b).txt", "*.(txt|none)",
		"*.txt([1])", "*.txt(On)", "*.txt(:r)", "l*(@)", "^a*.txt", "=(<simple>)",
	},
	"value": {
		"$x:h", `"$x:t"`, "${x:r}", "$x:e", "${x:u}", "${x:a}", "$x:t:r", `"$x:s/a/b/"`, "$x:/b", "$#arr", "$#x", "$x[1]", "${(j:,:)arr}", "${(U)x}",
		"${${x:t}%.txt}", "${(P)${:-x}}", `"$(echo 'a\tb')"`, `"$(print -r -- <plain>)"`, "$0",
	},
}

// zshGrammar is bash's grammar without what zsh's parser refuses, and with zsh's own ways.
func zshGrammar() grammar {
	all := grammar{}
	for symbol, ways := range bashGrammar {
		for _, way := range slices.Concat(ways, zshWays[symbol]) {
			if !strings.Contains(way, "^^") {
				all[symbol] = append(all[symbol], strings.NewReplacer("bash", "zsh", ";;&", ";|").Replace(way))
			}
		}
	}
	return all
}
