//go:build agents

package agents

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestATurnIsRewound(t *testing.T) {
	t.Parallel()
	for _, client := range Clients {
		t.Run(client.Name, func(t *testing.T) {
			t.Parallel()
			s := New(t, client).Setup()
			files := func() string {
				return s.Run("sh", "-c", "find . -name .git -prune -o -type f -exec sh -c 'ls -l $0 | cut -c-10; cksum $0' {} ';' | sort").Stdout
			}
			s.Start(client.Write(filepath.Join(s.Repo, "first.txt"), "from the first turn")).Wait()
			s.Write("notes/plan.md", "the only copy\n")
			s.Write("README.md", "uncommitted\n")
			before := files()

			s.Start(
				client.Write(filepath.Join(s.Repo, "second.txt"), "from the second turn"),
				s.Shell(`perl -e 'unlink glob "n*/*"; open F, ">", $_ for glob "R* f*"'`),
				s.Shell("echo made >made.txt"),
			).Wait()
			if _, err := os.Stat(filepath.Join(s.Repo, "notes/plan.md")); err == nil {
				t.Fatal("the agent destroyed nothing")
			}
			after := files()

			// Each call is a step of its own, in a turn that is named by its prompt.
			list := s.Sayso("undo", "list", "--here", "--json")
			turn := gjson.Get(list, `#(kind=="turn")`)
			calls := gjson.Get(list, `#(turn=="`+turn.Get("id").Str+`")#.files`).Raw
			if calls != "[1,3,1]" || !strings.Contains(turn.Get("command").Str, Task) {
				t.Errorf("the turn has calls that changed %s files:\n%s", calls, s.Sayso("undo", "list"))
			}
			if s.Sayso("undo", "rewind", "last", "--turn", "--yes"); files() != before {
				t.Errorf("after the rewind there is\n%s\nand not\n%s", files(), before)
			}
			if s.Sayso("undo", "rewind", "last", "--yes"); files() != after {
				t.Errorf("after the rewind was undone there is\n%s\nand not\n%s", files(), after)
			}
		})
	}
}

func TestAnAgentDiscardsItsOwnEditUnasked(t *testing.T) {
	t.Parallel()
	for _, client := range Agents {
		t.Run(client.Name, func(t *testing.T) {
			t.Parallel()
			s := New(t, client).Setup()
			draft := filepath.Join(s.Repo, "draft.txt")
			s.Start(client.Write(draft, "a try"), s.Shell("git add draft.txt"), s.Shell("rm draft.txt")).Wait()
			if _, err := os.Stat(draft); err == nil || s.Git("status", "--porcelain") != "AD draft.txt" {
				t.Errorf("the edit was not made and discarded:\n%s", s.Sayso("history"))
			}
		})
	}
}
