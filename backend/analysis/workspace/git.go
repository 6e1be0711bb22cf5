package workspace

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// gitPatience ends a git that hangs, as on a pipe in the place of one of its files.
const gitPatience = 4500 * time.Millisecond

type gitOutput struct {
	text string
	// entries is the text split at each NUL.
	entries []string
	err     error
}

// Git runs a git command that only reads, in the worktree, and remembers its
// output. It never runs the repository's hooks, filters or fsmonitor.
func (r *Repo) Git(args ...string) (string, error) {
	output := r.git(args)
	return output.text, output.err
}

func (r *Repo) git(args []string) gitOutput {
	settings, err := r.safeSettings(args[0])
	if err != nil {
		return gitOutput{err: err}
	}
	return r.run(settings, args)
}

// Command prepares a git command that, like Git, runs none of the repository's own programs.
// Its output is not remembered, and it may write.
func (r *Repo) Command(ctx context.Context, args ...string) (*exec.Cmd, error) {
	settings, err := r.safeSettings(args[0])
	return r.command(ctx, settings, args), err
}

// safeSettings returns the keys and values that turn off the programs which a subcommand would start.
func (r *Repo) safeSettings(subcommand string) ([]string, error) {
	settings := []string{"core.fsmonitor", "false", "core.hooksPath", os.DevNull, "protocol.allow", "never", "log.showSignature", "false"}
	// Git runs a filter whenever it compares a file's content with the index.
	if !slices.Contains([]string{"status", "diff", "ls-files", "update-index"}, subcommand) {
		return settings, nil
	}
	config, err := r.config()
	for _, setting := range config {
		if strings.HasPrefix(setting.key, "filter.") {
			settings = append(settings, setting.key, "")
		}
	}
	return settings, err
}

func (r *Repo) command(ctx context.Context, settings, args []string) *exec.Cmd {
	git := exec.CommandContext(ctx, GitProgram(), args...)
	git.Dir = r.Worktree
	// The environment comes from the agent, and so possibly from the repository.
	git.Env = []string{
		"HOME=" + r.workspace.home, "SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), "LC_ALL=C",
		"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0", fmt.Sprintf("GIT_CONFIG_COUNT=%d", len(settings)/2),
	}
	for i := range len(settings) / 2 {
		git.Env = append(git.Env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i, settings[2*i]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i, settings[2*i+1]))
	}
	return git
}

func (r *Repo) run(settings, args []string) gitOutput {
	key := strings.Join(args, "\x00")
	if known, ok := r.outputs[key]; ok {
		return known
	}
	if r.workspace.GitHangs() {
		return gitOutput{err: r.workspace.gitHung}
	}
	r.workspace.dugDeep = true
	ctx, cancel := context.WithTimeout(context.Background(), gitPatience)
	defer cancel()
	text, err := r.command(ctx, settings, args).Output()
	if err != nil && ctx.Err() != nil {
		err = fmt.Errorf("git %s did not end", args[0])
		r.workspace.gitHung = err
	}
	if r.outputs == nil {
		r.outputs = map[string]gitOutput{}
	}
	output := gitOutput{text: string(text), err: err}
	output.entries = strings.FieldsFunc(output.text, func(r rune) bool { return r == 0 })
	r.outputs[key] = output
	return output
}

// GitProgram prefers the system's git, since a repository can set PATH.
func GitProgram() string {
	for _, program := range []string{"/opt/homebrew/bin/git", "/usr/local/bin/git", "/usr/bin/git", "/run/current-system/sw/bin/git"} {
		if _, err := os.Stat(program); err == nil {
			return program
		}
	}
	return "git"
}

func (r *Repo) line(args ...string) (string, error) {
	text, err := r.Git(args...)
	return strings.TrimSpace(text), err
}

// list runs a command whose entries end in NUL.
func (r *Repo) list(args ...string) ([]string, error) {
	output := r.git(args)
	return output.entries, output.err
}

type setting struct{ key, value string }

func (r *Repo) config() ([]setting, error) {
	output := r.run(nil, []string{"config", "--list", "-z"})
	var config []setting
	for _, entry := range output.entries {
		key, value, _ := strings.Cut(entry, "\n")
		config = append(config, setting{key, value})
	}
	return config, output.err
}

// Config returns every value of one of git's settings. The last one counts.
func (r *Repo) Config(key string) []string {
	config, _ := r.config()
	var values []string
	for _, setting := range config {
		if strings.EqualFold(setting.key, key) {
			values = append(values, setting.value)
		}
	}
	return values
}

// NoRepo stands for a folder outside any repository, where only the person's own git settings hold.
func (w *Workspace) NoRepo() *Repo { return &Repo{Worktree: "/", workspace: w} }
