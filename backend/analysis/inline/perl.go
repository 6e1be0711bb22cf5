package inline

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline/syntax"
)

// Perl is the language of that name.
var Perl = Language{Name: "Perl", parse: parsePerl, calls: perlCalls, libraries: perlLibraries, environments: "$ENV ENV", arguments: "$ARGV"}

func parsePerl(code string) *syntax.Node { return syntax.Perl.Parse(code) }

var perlCalls = []knownCall{
	{names: "getcwd cwd", do: givesWorkingDir},
	{names: "tempdir", do: makesTempDir},
	{names: "dirname", do: givesParent},
	{names: "catfile catdir", do: joinsPath},
	{names: "glob", do: globsLikeAShell},
	{names: "encode_json to_json uri_escape", do: keepsText},
	{names: "encode_base64", do: encodes},
	{names: "decode_base64", do: decodes},
	{names: "sprintf", do: formatsPercents},
	{names: "join", do: joinsList},

	{names: "^open", do: opensHandle},
	{names: "read_file", do: readsFile},
	{names: "write_file", do: overwritesFile},
	{names: "unlink", do: deletesEachFile},
	{names: "rmtree remove_tree", do: deletesTree},
	{names: "^copy", do: copiesFile},
	{names: "^rename ^move", do: movesFile},
	{names: "symlink", do: makesLink},
	{names: "chdir", do: changesDir},

	{names: "system ^exec", do: startsWords},
	{names: "^eval", do: evaluatesCode},
	{names: "print printf say warn", do: prints},
	{names: "^sendmail", do: sendsMail},
}

var perlLibraries = []library{
	{kind: httpClient, modules: "LWP.UserAgent LWP.Simple HTTP.Tiny HTTP.Request Mojo.UserAgent"},
	{kind: mailClient, modules: "Net.SMTP MIME.Lite"},
	{kind: databaseClient, modules: "DBI"},
	{kind: databaseClient, service: "redis", modules: "Redis"},
}

func globsLikeAShell(c *call) {
	c.result = textValue(strings.ReplaceAll(c.expandHome(c.first().text), "*", action.Hole))
}

// opensHandle knows open(F, "<", file) and open(F, "<file").
func opensHandle(c *call) {
	mode := c.args.at(1, "").text
	if len(c.args) > 2 {
		c.open(c.args[2].text, strings.Trim(mode, "abcdefghijklmnopqrstuvwxyzUTF-8:()"))
		return
	}
	file := strings.TrimLeft(mode, "<> ")
	c.open(file, strings.TrimSuffix(mode, file))
}

func deletesEachFile(c *call) {
	for _, file := range texts(c.args) {
		c.noteFile(Deletes, file)
	}
}
