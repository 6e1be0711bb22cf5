package hook

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"sayso/backend/internal/job"
	"sayso/backend/protect/undo/keep"
	"sayso/backend/store"
)

// workerVerb starts the hook's program as undo's worker.
const workerVerb = "undo-worker"

// workerStarter starts processes that outlive this one. Without them, the next call that needs a scan does that itself.
func workerStarter(home store.Home) keep.Detach {
	return func(root string, task keep.Job) {
		program, err := os.Executable()
		// A program that only links the hook would take the worker's arguments for its own.
		if err != nil || !strings.HasPrefix(filepath.Base(program), "sayso-hook") {
			return
		}
		worker := exec.Command(program, workerVerb, string(home), root, string(task))
		worker.Dir, worker.Env = filepath.Dir(program), []string{"PATH=" + os.Getenv("PATH"), "SYSTEMROOT=" + os.Getenv("SYSTEMROOT")}
		if job.Detach(worker) == nil {
			// A watcher lives long enough to collect the workers that have ended.
			go func() { _ = worker.Wait() }()
		}
	}
}

func runWorker(args []string) int {
	if len(args) != 3 {
		return 1
	}
	home := store.Home(args[0])
	if keep.Work(home, args[1], keep.Job(args[2]), workerStarter(home)) != nil {
		return 1
	}
	return 0
}
