package testkit

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"sayso/backend/store/socket"
)

func (m *Machine) undoWatchers() []string {
	sockets, _ := filepath.Glob(m.Home.Path("undo", "trees", "*", "watcher"))
	return sockets
}

// undoWorkers counts the processes that hooks have detached, which name the home in their arguments.
func (m *Machine) undoWorkers() int {
	ids, _ := exec.Command("pgrep", "-f", "undo-worker "+string(m.Home)+" ").Output()
	return len(strings.Fields(string(ids)))
}

// AwaitUndoWorkers waits until only watchers that have caught up are left, as the time that a model takes to answer does.
func (m *Machine) AwaitUndoWorkers() {
	m.t.Helper()
	Eventually(m.t, "undo's workers to rest", func() bool {
		resting := 0
		for _, path := range m.undoWatchers() {
			if watcher, err := socket.Dial(path); err == nil {
				answer, _ := io.ReadAll(watcher)
				resting += len(answer)
				watcher.Close()
			}
		}
		return m.undoWorkers() == resting
	})
}

// EndUndoWorkers waits for all of them to end, which a watcher does once its socket is gone.
func (m *Machine) EndUndoWorkers() {
	m.t.Helper()
	Eventually(m.t, "undo's workers to end", func() bool {
		for _, path := range m.undoWatchers() {
			os.Remove(path)
		}
		return m.undoWorkers() == 0
	})
}
