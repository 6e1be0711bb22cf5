package doctor

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/store"
	"sayso/backend/store/jsonedit"
)

// checkClaudeSettings has Claude Code check the file that names the hook, since
// one wrongly typed value makes it drop the whole file. It checks a copy without
// credentials in an empty home, so that it contacts no service and starts no server.
func (e *exam) checkClaudeSettings(ctx context.Context) []Check {
	if e.agent.ID != agent.Claude || e.own == nil || e.version == "" || e.checkVersion(ctx) != nil {
		return nil
	}
	content, _ := store.ReadText(e.own.File)
	settings, err := jsonedit.Parse(e.own.File, content)
	if err != nil || settings.Remove("env") != nil || settings.Remove("apiKeyHelper") != nil {
		return nil
	}
	home, err := os.MkdirTemp("", "sayso-doctor")
	if err != nil {
		return nil
	}
	defer os.RemoveAll(home)
	file := filepath.Join(home, "settings.json")
	if store.WriteFile(file, settings.Bytes(), 0o600) != nil {
		return nil
	}
	env := []string{"HOME=" + home, "CLAUDE_CONFIG_DIR=" + home, "PATH=" + e.Machine.Getenv("PATH"), "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1"}
	var checks []Check
	for line := range strings.Lines(askAgent(ctx, home, env, e.agent.Program, "doctor")) {
		if _, fault, found := strings.Cut(strings.TrimSpace(line), "settings.json › "); found {
			checks = append(checks, Check{"invalid:" + fault, Warning, "Claude Code may drop all of " + e.own.File + ", and the hook with it: " + fault + ".", "Mend that value."})
		}
	}
	return checks
}
