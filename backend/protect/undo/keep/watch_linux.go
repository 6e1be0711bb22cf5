package keep

import (
	"os"
	"runtime/debug"
	"time"

	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store/socket"
)

// watcherLife is how long a watcher stays after the last call.
const watcherLife = 30 * time.Minute

// watch follows a worktree for the hooks that ask. It may end at any time: hooks also mark a scan as due, and
// wait for that where no watcher answers.
func watch(tree *snapshot.Tree, tidy func()) {
	held, err := tree.LockWatcher()
	if err != nil {
		return
	}
	defer held.Close()
	listener, err := socket.Listen(tree.WatcherSocket())
	if err != nil {
		return
	}
	follower := snapshot.Follower{Tree: tree}
	defer follower.Close()
	defer listener.Close()
	defer os.Remove(tree.WatcherSocket())
	sync := func() bool {
		tidyDue, err := follower.Sync()
		if tidyDue {
			tidy()
		}
		return err == nil
	}
	if !sync() {
		return
	}
	for asked, rested := time.Now(), false; time.Since(asked) < watcherLife && isWanted(tree); {
		hook, err := listener.Accept(time.Second)
		if err != nil {
			return
		}
		if hook == nil {
			if !rested {
				debug.FreeOSMemory() // A scan needs a hundred times what following does.
			}
			rested = true
			continue
		}
		synced := isWanted(tree) && sync()
		if synced {
			_, _ = hook.Write([]byte{1}) // A hook that only nudged has left.
		}
		if _ = hook.Close(); !synced {
			return
		}
		asked, rested = time.Now(), false
	}
}

// isWanted reports whether the socket is still there, and the store's cap is the one that the watcher goes by.
func isWanted(tree *snapshot.Tree) bool {
	_, err := os.Lstat(tree.WatcherSocket())
	config, _ := tree.Home.Config()
	return err == nil && snapshot.Open(tree.Home, config.Undo).Cap == tree.Cap
}
