package keep

import (
	"errors"
	"os"
	"time"

	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
	"sayso/backend/store/socket"
)

// Job is what a detached worker does for a worktree.
type Job string

// The jobs.
const (
	// Scan does the scan that is due.
	Scan Job = "scan"
	// Watch does too, and then stays to follow a large worktree, where the system can and no other worker does.
	Watch Job = "watch"
	// Tidy tidies the store.
	Tidy Job = "tidy"
)

// Detach starts Work in a process of its own.
type Detach func(root string, job Job)

// Work does a job.
func Work(home store.Home, root string, job Job, detach Detach) error {
	config, configErr := home.Config()
	tree := snapshot.Open(home, config.Undo).Tree(root)
	if job == Watch {
		watch(tree, func() { detach(root, Tidy) })
	}
	if job != Tidy {
		result, err := tree.Catch()
		if err != nil || !result.TidyDue && !tree.TidyOverdue() {
			return err
		}
	}
	// A damaged file gives the default cap, which may be smaller than the person's.
	if configErr != nil {
		return configErr
	}
	return tree.TidyUnlessBusy()
}

// How long a call waits for a watcher, which may have to scan: before the agent's own prompt, and before it runs.
const (
	promptPatience = 100 * time.Millisecond
	callPatience   = 2 * time.Minute
)

// nudgeWatcher has a worktree's watcher catch up, and reports whether there is one.
func nudgeWatcher(tree *snapshot.Tree) bool {
	err := awaitWatcher(tree, 0)
	return err == nil || errors.Is(err, os.ErrDeadlineExceeded)
}

// awaitWatcher succeeds once the store has all that was written up to now. A connection is the request, and a byte the answer.
func awaitWatcher(tree *snapshot.Tree, patience time.Duration) error {
	if _, err := os.Lstat(tree.WatcherSocket()); err != nil {
		return err
	}
	stream, err := socket.Dial(tree.WatcherSocket())
	if err != nil {
		return err
	}
	defer stream.Close()
	if err = stream.SetReadDeadline(time.Now().Add(patience)); err == nil {
		_, err = stream.Read(make([]byte, 1))
	}
	return err
}
