package verify

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"time"

	"sayso/backend/internal/job"
	"sayso/backend/store"
	"sayso/backend/text/mask"
)

// Outcome is a result with the end of the command's output, whose tokens are masked.
type Outcome struct {
	Result
	Output string `json:"output,omitempty"`
}

// Run tries each command in turn and writes the record, unless ctx ends first. Starting is told of each that runs.
func (p *Plan) Run(ctx context.Context, starting func(Step)) ([]Outcome, error) {
	outcomes, record := []Outcome{}, Record{recordVersion, []Result{}}
	for _, step := range p.Steps {
		outcome := Outcome{Result: Result{Rule: step.Rule, Command: step.Command, Status: NotRun, Date: time.Now().Format(time.DateOnly), Detail: step.Skip}}
		if step.Skip == "" {
			starting(step)
			step.try(ctx, p.tree.Root, &outcome)
		}
		if ctx.Err() != nil {
			return nil, errors.New("interrupted, so nothing was recorded")
		}
		outcomes, record.Results = append(outcomes, outcome), append(record.Results, outcome.Result)
	}
	return outcomes, store.WriteJSON(p.path, record, 0o644)
}

var errAnswered = errors.New("the server answered")

func (s Step) try(ctx context.Context, root string, outcome *Outcome) {
	if s.URL != "" && answers(ctx, s.URL) {
		outcome.Detail = "something else already answers at " + s.URL
		return
	}
	limited, cancel := context.WithTimeout(ctx, s.Limit)
	defer cancel()
	running, stop := context.WithCancelCause(limited)
	output, start := &job.Tail{}, time.Now()
	// Ending a server takes time that is not the command's own.
	var took time.Duration
	var watching sync.WaitGroup
	watching.Go(func() {
		if s.awaitServer(running, output) {
			stop(errAnswered)
		}
		<-running.Done()
		took = time.Since(start)
	})
	// CI keeps test runners from watching for changes.
	err := job.Run(running, root, s.Command, []string{"CI=1", "NO_COLOR=1", "BROWSER=none", "PYTHONUNBUFFERED=1"}, output)
	stop(nil)
	watching.Wait()
	outcome.Seconds = float64(took.Round(100*time.Millisecond).Milliseconds()) / 1000
	outcome.Status, outcome.Detail = s.conclude(err, context.Cause(running))
	if outcome.Status != Worked {
		outcome.Output = mask.Text(output.String())
	}
}

const commandNotFound = 127

func (s Step) conclude(err, cause error) (Status, string) {
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case errors.Is(cause, errAnswered):
		return Worked, cause.Error()
	case errors.Is(cause, context.DeadlineExceeded):
		return Failed, fmt.Sprintf("it reached its time limit of %s", s.Limit)
	case err == nil && s.URL != "":
		return Failed, "it ended before it answered at " + s.URL
	case err == nil:
		return Worked, ""
	case exited && exit.ExitCode() == commandNotFound:
		return Failed, "a program that it needs is not installed"
	case exited:
		return Failed, exit.Error()
	default:
		return NotRun, err.Error()
	}
}
