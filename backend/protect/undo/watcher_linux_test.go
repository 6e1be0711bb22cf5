package undo_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"sayso/backend/protect/undo"
	"sayso/test/testkit"
)

// wipe empties every file and names none.
const wipe = `perl -e 'for (glob "* */* */*/*") { open F, ">", $_ if -f && !/^many/ }'`

func watched(t *testing.T) *machine {
	m := newMachine(t)
	m.enlarge()
	m.sh("mkdir -p old/deep cache; echo old >old/deep/file; echo kept >kept; touch cache/CACHEDIR.TAG")
	m.prompt("Go.")
	m.AwaitUndoWorkers()
	return m
}

// opaque runs shell text as a call that Sayso cannot see into.
func (m *machine) opaque(text string) { m.through(m.bash("./tool"), func() { m.sh(text) }) }

func TestAWatcherSparesTheNextCallTheScan(t *testing.T) {
	for name, change := range map[string]string{
		"new files":              "mkdir -p new/deep; echo work >new/deep/file; echo more >>kept",
		"a folder from outside":  "mkdir -p ../new/deep; echo work >../new/deep/file; mv ../new .",
		"a folder made again":    "rm -r old; mkdir -p old/deep; echo work >old/deep/other",
		"a link in its place":    "mkdir -p new/deep; echo work >new/deep/file; rm -r old; ln -s new old",
		"git's index refreshed":  "touch many/0/0; git status; echo work >kept",
		"a tool's folder":        "mkdir node_modules; echo work >kept",
		"a file that stays open": "(exec 3>open; echo work >&3; touch ../written; exec sleep 2) >&- 2>&- & until [ -e ../written ]; do :; done",
	} {
		t.Run(name, func(t *testing.T) {
			m := watched(t)
			release := m.holdScans()
			m.opaque(change)
			want := m.tree(".")
			m.run(wipe)
			release()
			m.rewind(undo.Last)
			m.expectTree(".", want)
		})
	}
}

func TestAWatcherScansWhereItCannotFollow(t *testing.T) {
	for name, change := range map[string]string{
		"a folder that moves":          "mv old new",
		"a folder that loses its mark": "rm cache/CACHEDIR.TAG; echo work >cache/file",
		"a worktree made again":        "cd ..; cp -a app copy; rm -rf app; mv copy app; echo work >app/kept",
		"more events than fit":         `perl -e 'open A, ">a"; open B, ">b"; syswrite($_ % 2 ? *A : *B, "x") for 1..40000'; echo work >kept`,
	} {
		t.Run(name, func(t *testing.T) {
			m := watched(t)
			m.opaque(change)
			m.opaque("echo more >>kept; for f in */file */deep/file; do [ ! -f $f ] || echo more >>$f; done")
			want := m.tree(".")
			m.run(wipe)
			m.rewind(undo.Last)
			m.expectTree(".", want)
		})
	}
}

func TestAWatcherKeepsWhatThePersonWritesBetweenCalls(t *testing.T) {
	m := watched(t)
	m.opaque("echo first >first")
	m.byHand("echo mine >mine; rm kept")
	want := m.tree(".")
	m.run(wipe)
	m.rewind(undo.Last)
	m.expectTree(".", want)
}

func TestAWriteThroughAMappingIsKept(t *testing.T) {
	m := watched(t)
	m.through(m.bash("./tool"), func() {
		file, err := os.OpenFile(filepath.Join(m.Repo, "kept"), os.O_RDWR, 0)
		testkit.Check(t, err)
		defer file.Close()
		pages, err := syscall.Mmap(int(file.Fd()), 0, 4, syscall.PROT_WRITE, syscall.MAP_SHARED)
		testkit.Check(t, err)
		copy(pages, "work")
		testkit.Check(t, syscall.Munmap(pages))
	})
	m.run(wipe)
	m.rewind(undo.Last)
	m.expect(map[string]string{"kept": "work\n"})
}

func TestAKilledWatcherLosesNothing(t *testing.T) {
	m := watched(t)
	watcher, err := strconv.Atoi(strings.TrimSpace(m.Run("pgrep", "-f", "undo-worker "+string(m.Home)+" ").Stdout))
	testkit.Check(t, err)
	m.through(m.bash("./tool"), func() {
		testkit.Check(t, syscall.Kill(watcher, syscall.SIGSTOP))
		m.sh("echo work >kept")
	})
	testkit.Check(t, syscall.Kill(watcher, syscall.SIGKILL))
	m.run(wipe)
	m.rewind(undo.Last)
	m.expect(map[string]string{"kept": "work\n"})
}

func TestAFolderThatGoesBeforeItIsWatchedTakesItsFilesAlong(t *testing.T) {
	for _, change := range []string{"rm -r new", "rm -r new; mkdir new", "mv new other"} {
		t.Run(change, func(t *testing.T) {
			m := watched(t)
			m.write("new/deep/file", "work")
			m.byHand(change)
			want := m.tree(".")
			m.run(wipe)
			m.rewind(undo.Last)
			m.expectTree(".", want)
		})
	}
}
