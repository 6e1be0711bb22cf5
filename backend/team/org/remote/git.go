package remote

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"sayso/backend/store"
	"sayso/backend/team/org"
)

// DefaultFile is the policy's name in a repository whose address names none.
const DefaultFile = "policy.json"

// repository is a policy in git. The person's own git signs in to it.
type repository struct{ url, branch, path string }

// newRepository takes the part of an address after "#" as PATH or BRANCH:PATH.
func newRepository(url, fragment string) (*repository, error) {
	branch, path, found := strings.Cut(fragment, ":")
	if !found {
		branch, path = "", fragment
	}
	r := &repository{url, branch, cmp.Or(path, DefaultFile)}
	if !fs.ValidPath(r.path) {
		return nil, fmt.Errorf("%q is no path in a repository: write the address as URL#PATH or URL#BRANCH:PATH", r.path)
	}
	return r, nil
}

func (r *repository) get(ctx context.Context, token string) (text []byte, err error) {
	err = r.inClone(ctx, token, []string{"--bare", "--filter=blob:none"}, func(c *clone) error {
		// A repository that was just made has no commit to list.
		isEmpty := len(c.git("for-each-ref", "--count=1")) == 0
		if (isEmpty || len(c.git("ls-tree", "HEAD", "--", r.path)) == 0) && c.err == nil {
			return fmt.Errorf("%s: %w", r.path, fs.ErrNotExist)
		}
		object := "HEAD:" + r.path
		size, _ := strconv.Atoi(strings.TrimSpace(string(c.git("cat-file", "-s", object))))
		if size > org.MaxSize {
			return org.ErrTooLarge
		}
		text = c.git("cat-file", "blob", object)
		return c.err
	})
	return text, err
}

func (r *repository) put(ctx context.Context, token string, text []byte) error {
	// Without symlinks, nothing in the repository can lead the write out of the clone.
	return r.inClone(ctx, token, []string{"--config=core.symlinks=false", "--origin=origin"}, func(c *clone) error {
		if err := store.WriteFile(filepath.Join(c.dir, r.path), text, 0o644); err != nil {
			return err
		}
		c.git("add", "--force", "--", r.path)
		if len(c.git("status", "--porcelain")) > 0 {
			c.git("commit", "--quiet", "--message=Publish the Sayso policy")
			c.git("push", "--quiet", "origin", "HEAD")
		}
		return c.err
	})
}

func (r *repository) inClone(ctx context.Context, token string, flags []string, use func(*clone) error) error {
	dir, err := os.MkdirTemp("", "sayso-policy-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	c := &clone{ctx: ctx, dir: dir, env: gitEnvironment(r.url, token)}
	if r.branch != "" {
		flags = append(flags, "--branch="+r.branch)
	}
	c.git(slices.Concat([]string{"clone", "--quiet", "--depth=1"}, flags, []string{"--", r.url, "."})...)
	if c.err != nil {
		return c.err
	}
	return use(c)
}

func gitEnvironment(url, token string) []string {
	// These are set inside a git hook, and would turn the commands on that hook's repository.
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"}, name)
	})
	env = append(env, "GIT_TERMINAL_PROMPT=0")
	if token != "" {
		// In an argument, every user of the machine could read the token.
		env = append(env, "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=http."+url+".extraHeader", "GIT_CONFIG_VALUE_0=Authorization: Bearer "+token)
	}
	return env
}

// clone runs git commands in a temporary folder until one fails.
type clone struct {
	ctx context.Context
	dir string
	env []string
	err error
}

func (c *clone) git(args ...string) []byte {
	if c.err != nil {
		return nil
	}
	var complaint bytes.Buffer
	git := exec.CommandContext(c.ctx, "git", args...)
	git.Dir, git.Env, git.Stderr, git.WaitDelay = c.dir, c.env, &complaint, time.Second
	output, err := git.Output()
	if err != nil {
		c.err = fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.Join(strings.Fields(complaint.String()), " "), err.Error()))
	}
	return output
}
