package analysis

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
)

// actionsIn analyses shell text for an agent that was started in dir.
func actionsIn(dir, text string) []*action.Action {
	call := &action.Call{Dir: dir, Requests: []action.Request{{Op: action.OpShell, Target: text}}}
	return Actions(call, workspace.New(workspace.Options{Home: filepath.Dir(dir), StartDir: dir}), "dev")
}

func TestMergingFoldersOverwritesAtAnyDepth(t *testing.T) {
	dir := t.TempDir()
	for _, folder := range []string{dir + "/a/sub", dir + "/b/sub"} {
		if err := os.MkdirAll(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(folder+"/file", nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{"cp -r a/. b", "cp -rT a b", "rsync -a a/ b/", "cd a && cp --parents sub/file ../b"} {
		if !slices.ContainsFunc(actionsIn(dir, line), func(a *action.Action) bool {
			return a.Change == action.Overwrite && strings.HasSuffix(a.Path, "/b/sub/file")
		}) {
			t.Errorf("%s does not overwrite b/sub/file: %v", line, actionsIn(dir, line))
		}
	}
}
