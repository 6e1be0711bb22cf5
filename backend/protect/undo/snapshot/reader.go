package snapshot

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// ErrGone means that the store no longer has some content.
var ErrGone = errors.New("its copy was dropped, or made room for newer ones")

// Reader reads blobs from the store, and from the person's repository.
type Reader struct {
	git      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// NewReader imports the worktree's spools and starts a reader. The caller holds the store's lock until it is closed.
func (t *Tree) NewReader(state *State) (*Reader, error) {
	if _, err := t.importSpools(); err != nil {
		return nil, err
	}
	if err := t.createObjects(); err != nil {
		return nil, err
	}
	folders := slices.Clone(state.Git.Objects)
	if repo := t.Repository(); repo != nil {
		folders = append(folders, repo.CommonDir+"/objects")
	}
	for i, folder := range folders {
		folders[i] = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(folder) + `"`
	}
	r := &Reader{git: t.git("cat-file", "--batch")}
	r.git.Env = append(r.git.Env, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+strings.Join(folders, string(os.PathListSeparator)))
	requests, err := r.git.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := r.git.StdoutPipe()
	if err != nil {
		return nil, err
	}
	r.requests, r.replies = requests, bufio.NewReaderSize(replies, bufferSize)
	return r, r.git.Start()
}

// Copy writes a blob to w. Its error is ErrGone if there is none.
func (r *Reader) Copy(w io.Writer, blob string) error {
	if _, err := io.WriteString(r.requests, blob+"\n"); err != nil {
		return err
	}
	header, err := r.replies.ReadString('\n')
	if err != nil {
		return fmt.Errorf("git could not read the copy: %w", err)
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return ErrGone
	}
	size, _ := strconv.ParseInt(fields[2], 10, 64)
	content := &io.LimitedReader{R: r.replies, N: size}
	_, err = io.Copy(w, content)
	// The rest of the reply is skipped even where w failed, so that the next one can be read.
	_, skipErr := r.replies.Discard(int(content.N) + len("\n"))
	return errors.Join(err, skipErr)
}

// Close ends the reader.
func (r *Reader) Close() error { return errors.Join(r.requests.Close(), r.git.Wait()) }

// Has reports which of some blobs can be read.
func (r *Reader) Has(blobs []string) (map[string]bool, error) {
	git := exec.Command(r.git.Path, "cat-file", "--batch-check=%(objectname)", "--buffer")
	git.Dir, git.Env, git.Stdin = r.git.Dir, r.git.Env, strings.NewReader(strings.Join(blobs, "\n"))
	listing, err := git.Output()
	has := make(map[string]bool, len(blobs))
	// The line of one that is missing says so after its name.
	for line := range strings.Lines(string(listing)) {
		has[strings.TrimSpace(line)] = true
	}
	return has, err
}
