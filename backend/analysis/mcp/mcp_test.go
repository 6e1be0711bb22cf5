package mcp

import (
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/workspace"
)

// FuzzRead covers the verb reader, the forges and HTTP requests too, since a tool's arguments lead to all of them.
func FuzzRead(f *testing.F) {
	for _, seed := range [][2]string{
		{"mcp__github__push_files", `{"owner": "a", "repo": "b", "branch": "c"}`},
		{"mcp__http__request", `{"method": "POST", "url": "https://api.github.com/repos/a/b/git/refs", "body": "{\"ref\": \"refs/heads/a\"}"}`},
		{"mcp__http__request", `{"method": "POST", "url": "https://a.example/graphql", "body": {"query": "mutation { a: bDelete(c: \"\\\"\") { d } }"}}`},
		{"mcp__db__query", `{"params": {"sql": "select 1", "dsn": "host=a dbname=b"}}`},
		{"mcp__git__git_push", `{"force": true}`}, {"mcp__shell__run", `{"command": ["a", "b"]}`}, {"mcp__files__move_file", `{"source": "~", "destination": "/"}`},
		{"mcp__", `[`}, {"mcp__a__", `{"action": "status"}`}, {"", ""},
	} {
		f.Add(seed[0], seed[1])
	}
	home := f.TempDir()
	finder := destination.Finder{Workspace: workspace.New(workspace.Options{Home: home, StartDir: home}), Dir: home}
	f.Fuzz(func(t *testing.T, tool, arguments string) {
		for _, work := range Read(tool, arguments, finder).Work {
			if work.Effect > action.Routine && (work.Does == "" || work.String() == "") {
				t.Errorf("%s %s: a card would not say what it does", tool, arguments)
			}
		}
	})
}
