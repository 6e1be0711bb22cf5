package analysis_test

import (
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/analysis"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/words"
)

var (
	oracleFrom  = flag.Int("oracle.from", 0, "the number of the first generated command")
	oracleCount = flag.Int("oracle.count", 400, "how many commands to generate")
)

// oracle runs commands in a real shell, in a throw-away folder, with recorders for programs.
type oracle struct {
	t               *testing.T
	root, home, dir string
	log             string
	env             []string
}

var oracleFiles = []string{"a.txt", "b.txt", ".hidden", "sub/c.txt", "sub/deep/d.txt"}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newOracle(t *testing.T) *oracle {
	base, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	o := &oracle{t: t, root: base + "/root", home: base + "/root/home", dir: base + "/root/work", log: base + "/log"}
	if output, err := exec.Command("go", "build", "-o", base+"/bin/alpha", "./testdata/recorder").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	must(t, os.Symlink("alpha", base+"/bin/beta"))
	must(t, os.Symlink("alpha", base+"/bin/gamma"))
	o.env = []string{"PATH=" + base + "/bin:/usr/bin:/bin", "HOME=" + o.home, "USER=dev", "RECORD=" + o.log, "LC_ALL=C", "TMPPREFIX=" + base + "/zsh"}
	o.reset()
	return o
}

func (o *oracle) reset() {
	must(o.t, os.RemoveAll(o.root))
	must(o.t, os.MkdirAll(o.home, 0o700))
	must(o.t, os.MkdirAll(o.dir+"/sub/deep", 0o700))
	for _, name := range oracleFiles {
		must(o.t, os.WriteFile(o.dir+"/"+name, []byte("b.txt\n"), 0o600))
	}
	must(o.t, os.Symlink("sub/deep", o.dir+"/link"))
}

// start is one program that the shell really started.
type start struct {
	dir, input string
	argv       []string
}

// run returns the programs that a command started and the files that it made.
func (o *oracle) run(shell, text string) (starts []start, made []string) {
	must(o.t, os.WriteFile(o.log, nil, 0o600))
	process := exec.Command("timeout", "20", shell, "-c", text, shell)
	process.Dir, process.Env = o.dir, o.env
	// A process substitution can outlive the shell. All are gone once none holds this pipe.
	ended, held, err := os.Pipe()
	must(o.t, err)
	defer ended.Close()
	process.ExtraFiles = []*os.File{6: held}
	process.Run()
	held.Close()
	io.Copy(io.Discard, ended)
	dirty := false
	must(o.t, filepath.WalkDir(o.root, func(file string, entry fs.DirEntry, err error) error {
		name, _ := action.Below(o.dir, file)
		if entry.Type().IsRegular() && !slices.Contains(oracleFiles, name) {
			made = append(made, file)
		}
		dirty = dirty || entry.Name() == "new"
		return err
	}))
	if dirty || len(made) > 0 {
		o.reset()
	}
	return o.starts(), made
}

// starts reads the recorders' log.
func (o *oracle) starts() (starts []start) {
	log, err := os.ReadFile(o.log)
	must(o.t, err)
	for record := range strings.SplitSeq(string(log), "\x1e") {
		if fields := strings.Split(record, "\x1f"); len(fields) > 2 {
			fields[2] = filepath.Base(fields[2]) // zsh starts =alpha by its path
			starts = append(starts, start{fields[0], fields[1], fields[2:]})
		}
	}
	return starts
}

// explains tells whether what was found is what happened (Yes), or leaves room for it (Maybe).
func explains(found, happened string) action.Answer {
	if found == happened {
		return action.Yes
	}
	pattern := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, " "+action.Hole, "*", action.Hole+" ", "*", action.Hole, "*", "…", "*").Replace(found)
	if before, _, isPipe := strings.Cut(pattern, "/dev/fd/pipe"); isPipe {
		pattern = before + "/*"
	}
	return min(action.Maybe, action.Is(wildcard.Match(happened, pattern)))
}

// explainsWords is explains for an argv, in which a word that is partly unknown may be several words, or none.
func explainsWords(found, happened []string) action.Answer {
	if len(found) == 0 {
		return action.Is(len(happened) == 0)
	}
	if !action.Known(found[0]) {
		for taken := range len(happened) + 1 {
			fits := taken == 0 || explains(found[0], strings.Join(happened[:taken], " ")) != action.No
			if fits && explainsWords(found[1:], happened[taken:]) != action.No {
				return action.Maybe
			}
		}
		return action.No
	}
	if len(happened) == 0 || explains(found[0], happened[0]) == action.No {
		return action.No
	}
	return explainsWords(found[1:], happened[1:])
}

// isUnknown reports whether an action may do anything: code that cannot be read, or a script in an unknown folder.
func isUnknown(a *action.Action) bool {
	return a.Kind == action.Unknown || a.Kind == action.Run && !action.Known(a.Dir) && len(a.Argv) > 1 && strings.Contains(a.Argv[1], "made.")
}

func explainsStart(actions []*action.Action, w *workspace.Workspace, s start) action.Answer {
	best := action.No
	for _, a := range actions {
		if isUnknown(a) {
			best = max(best, action.Maybe)
		}
		if a.Kind != action.Run || a.Provenance.Has(action.Guessed) {
			continue
		}
		place := action.Maybe
		if action.Known(a.Dir) {
			place = action.Is(w.Resolve(a.Dir) == s.dir)
		}
		argv := append([]string{strings.TrimPrefix(a.Argv[0], action.Hole+"/")}, a.Argv[1:]...)
		best = max(best, min(place, explainsWords(argv, s.argv)))
	}
	return best
}

func explainsFile(actions []*action.Action, kind action.Kind, file string) action.Answer {
	best := action.No
	for _, a := range actions {
		if isUnknown(a) || a.Kind == kind && !action.Known(a.Path) {
			best = max(best, action.Maybe)
		} else if a.Kind == kind {
			best = max(best, explains(a.Path, file))
		}
	}
	return best
}

func TestBashIsTheOracle(t *testing.T) {
	askOracle(t, "bash", bashGrammar, func(text string) string { return text })
}

// An agent's own text is read as bash too, which could hide a miss. That of zsh -c is read as zsh alone.
func TestZshIsTheOracle(t *testing.T) {
	askOracle(t, "zsh", zshGrammar(), func(text string) string { return words.Join([]string{"zsh", "-c", text, "zsh"}) })
}

// Every program that the shell starts and every file that it opens must be among the actions, or be called unknown.
func askOracle(t *testing.T, shell string, commandsOf grammar, asCall func(text string) string) {
	_, err := exec.LookPath(shell)
	must(t, err)
	o := newOracle(t)
	var tally oracleTally
	for number := *oracleFrom; number < *oracleFrom+*oracleCount; number++ {
		text := commandsOf.command(number)
		w := workspace.New(workspace.Options{Home: o.home, StartDir: o.dir})
		actions := analysis.Actions(&action.Call{Dir: o.dir, Requests: []action.Request{{Op: action.OpShell, Target: asCall(text)}}}, w, "dev")
		starts, made := o.run(shell, text)
		events := map[string]action.Answer{}
		for _, s := range starts {
			events[fmt.Sprintf("runs %q in %s", s.argv, s.dir)] = explainsStart(actions, w, s)
			if action.Within(o.root, s.input) && strings.HasSuffix(s.input, ".txt") && !slices.Contains(made, s.input) {
				events["reads "+s.input] = explainsFile(actions, action.Read, s.input)
			}
		}
		for _, file := range made {
			events["writes "+file] = explainsFile(actions, action.Write, file)
		}
		tally.add(o, number, text, events)
	}
	tally.report(t)
}

// oracleTally counts commands and events by how well they were foreseen.
type oracleTally struct{ events, commands [3]int }

func (tally *oracleTally) add(o *oracle, number int, text string, events map[string]action.Answer) {
	worst := action.Yes
	for event, answer := range events {
		if tally.events[answer]++; answer == action.No && worst != action.No {
			o.t.Errorf("command %d: missed that it %s\n%s", number, strings.ReplaceAll(event, o.root, ""), text)
		}
		worst = min(worst, answer)
	}
	tally.commands[worst]++
}

func (tally *oracleTally) report(t *testing.T) {
	events, commands := tally.events, tally.commands
	if events[action.Yes] < *oracleCount/2 {
		t.Errorf("only %d events were foreseen exactly", events[action.Yes])
	}
	t.Logf("%d commands, %d with something unknown, %d with a miss; %d events: %d foreseen exactly, %d as unknown, %d missed",
		*oracleCount, commands[action.Maybe], commands[action.No], events[0]+events[1]+events[2], events[action.Yes], events[action.Maybe], events[action.No])
}
