package inline

import "sayso/backend/analysis/inline/syntax"

// The languages whose tables are short.
var (
	R   = Language{Name: "R", parse: parseR, calls: rCalls}
	Lua = Language{Name: "Lua", parse: parseLua, calls: luaCalls}
	Awk = Language{Name: "awk", parse: syntax.Awk, calls: awkCalls, environments: "ENVIRON"}
)

func parseR(code string) *syntax.Node   { return syntax.R.Parse(code) }
func parseLua(code string) *syntax.Node { return syntax.Lua.Parse(code) }

var rCalls = []knownCall{
	{names: "^c", do: makesList},
	{names: "paste0", do: concatenates},
	{names: "file.path", do: joinsPath},
	{names: "Sys.getenv", do: givesVariable},
	{names: "readLines read.csv read_csv", do: readsRFile},
	{names: "unlink file.remove", do: deletesRFile},
	{names: "setwd", do: changesDir},
	{names: "system system2", do: startsCommand},
	{names: "print ^cat message", do: prints},
}

// R expands a ~ in any path.
func readsRFile(c *call) { c.noteFile(Reads, c.expandHome(c.file())) }

func deletesRFile(c *call) {
	kind := Deletes
	if isRecursive(c) {
		kind = DeletesTree
	}
	c.noteFile(kind, c.expandHome(c.file()))
}

var luaCalls = []knownCall{
	{names: "os.getenv", do: givesVariable},
	{names: "ipairs pairs", do: givesPairs},
	{names: "io.open", do: opensFile},
	{names: "io.lines", do: readsFile},
	{names: "os.remove", do: deletesFile},
	{names: "os.rename", do: movesFile},
	{names: "os.execute io.popen", do: startsCommand},
	{names: "print io.write", do: prints},
}

var awkCalls = []knownCall{
	{names: "sprintf", do: formatsPercents},
	{names: "getline", do: readsFile},
	{names: "system", do: startsCommand},
	{names: "print", do: prints},
}
