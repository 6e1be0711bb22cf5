package analysis

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sayso/backend/action"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/program/git"
	"sayso/backend/analysis/program/languages"
	"sayso/backend/analysis/word"
)

// coreReaders are on every machine that builds Sayso.
const coreReaders = "cat head tail ls wc sort uniq cut grep find sed awk diff git"

// leftOut are the programs that run until they are stopped, or that look names up on the network.
const leftOut = "yes top htop netstat lsof"

// harmlessArguments give a program files to look at, and names that it could take for its output.
var harmlessArguments = []string{"", "a.txt", "a.txt b.txt", "a.txt new.txt", "p a.txt", "folder"}

func TestReadOnlyProgramsChangeNothing(t *testing.T) {
	dir := newRepository(t)
	before := snapshot(t, dir)
	ran := map[string]bool{}
	for _, command := range readOnlyCommands() {
		name := strings.Fields(command)[0]
		if _, err := exec.LookPath(name); err != nil || word.IsAmong(name, leftOut) {
			continue
		}
		for _, arguments := range harmlessArguments {
			line := command + " " + arguments
			if !isReadOnly(dir, line) {
				continue
			}
			ran[name] = true
			_ = run(t, dir, line) // most of these arguments are wrong for most programs
			if after := snapshot(t, dir); !maps.Equal(before, after) {
				t.Fatalf("%s changed the folder from\n%v\nto\n%v", line, before, after)
			}
		}
	}
	for name := range strings.FieldsSeq(coreReaders) {
		if !ran[name] {
			t.Errorf("%s was not run: install it", name)
		}
	}
	t.Logf("ran %d programs", len(ran))
}

// readOnlyCommands lists the programs and git commands that may be read-only. The others need a server.
func readOnlyCommands() []string {
	var commands []string
	for _, entry := range slices.Concat(files.Readers, files.Searchers, languages.Editors, files.Archivers) {
		commands = append(commands, strings.Fields(entry.Names)...)
	}
	for _, sub := range git.Programs[0].Subs {
		for name := range strings.FieldsSeq(sub.Names) {
			commands = append(commands, "git "+name, "git "+name+" list")
		}
	}
	return commands
}

func isReadOnly(dir, line string) bool {
	return !slices.ContainsFunc(actionsIn(dir, line), func(a *action.Action) bool {
		return a.Kind != action.Read && !a.Traits.Has(action.ReadOnly)
	})
}

func newRepository(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "app")
	if err := os.MkdirAll(dir+"/folder", 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a.txt", "b.txt", "folder/c.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("the file "+name+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{"git init -q", "git add .", "git -c user.name=Dev -c user.email=dev@example.com commit -qm First"} {
		if err := run(t, dir, line); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	return dir
}

func run(t *testing.T, dir, line string) error {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	argv := strings.Fields(line)
	command := exec.CommandContext(ctx, argv[0], argv[1:]...)
	command.Dir, command.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Dir(dir)}
	return command.Run()
}

// snapshot leaves out git's index, in which git status refreshes its cache of the files' times.
func snapshot(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || strings.HasSuffix(name, ".git/index") {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if files[name] = info.Mode().String(); !entry.IsDir() {
			files[name] += fmt.Sprint(" ", info.Size(), " ", info.ModTime().UnixNano())
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
