package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
)

// showProgress draws a bar on a terminal, until finish is called.
func showProgress(cmd *cobra.Command, description string) (progress func(done, total int64), finish func()) {
	const steps = 100
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetDescription(description), progressbar.OptionSetWriter(cmd.ErrOrStderr()), progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetVisibility(isTerminal(os.Stderr)))
	return func(done, total int64) { _ = bar.Set64(steps * done / max(total, 1)) }, func() { _ = bar.Finish() }
}
