package analysis_test

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis"
	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/program/cmdlets"
	"sayso/backend/analysis/workspace"
)

var oracleCorpus = flag.String("oracle.corpus", "", `further PowerShell to parse: a file with {"command": …} on each line`)

// pwsh is one running PowerShell, with testdata/oracle.ps1 in it.
type pwsh struct {
	t        *testing.T
	requests *json.Encoder
	answers  *bufio.Reader
}

func startPwsh(t *testing.T, env ...string) *pwsh {
	if _, err := exec.LookPath("pwsh"); err != nil {
		t.Fatal("this test needs PowerShell 7.5 or later on the PATH, and make test installs it: ", err)
	}
	process := exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-File", "testdata/oracle.ps1")
	process.Env = append([]string{
		"PATH=/usr/bin:/bin", "HOME=" + t.TempDir(), "XDG_CACHE_HOME=" + t.TempDir(), "XDG_DATA_HOME=" + t.TempDir(), "XDG_CONFIG_HOME=" + t.TempDir(),
		"DOTNET_ROOT=" + os.Getenv("DOTNET_ROOT"), "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
		"DOTNET_TieredPGO=0", "DOTNET_gcConcurrent=0", "DOTNET_ThreadPool_UnfairSemaphoreSpinLimit=0",
	}, env...)
	process.Stderr = os.Stderr
	input, err := process.StdinPipe()
	must(t, err)
	output, err := process.StdoutPipe()
	must(t, err)
	must(t, process.Start())
	t.Cleanup(func() {
		process.Process.Kill()
		process.Wait()
	})
	return &pwsh{t, json.NewEncoder(input), bufio.NewReader(output)}
}

func (p *pwsh) ask(do, text, dir string) (found []string, isValid bool) {
	must(p.t, p.requests.Encode(map[string]string{"Do": do, "Text": text, "Dir": dir}))
	for {
		line, err := p.answers.ReadString('\n')
		must(p.t, err)
		if _, data, isAnswer := strings.Cut(line, "answer "); isAnswer {
			var answer struct {
				IsValid bool
				Found   []string
			}
			must(p.t, json.Unmarshal([]byte(data), &answer))
			return answer.Found, answer.IsValid
		}
	}
}

// spelling is Get-Spelling of oracle.ps1.
func spelling(node syntax.Node) string {
	switch node := node.(type) {
	case *syntax.Literal:
		return "'" + node.Text + "'"
	case *syntax.Variable:
		return "$" + node.Name
	case *syntax.List:
		var items []string
		for _, item := range node.Items {
			items = append(items, spelling(item))
		}
		return strings.Join(items, ",")
	default:
		return "expression"
	}
}

// callsIn is Read-Text of oracle.ps1. It also reports whether the tree says that it leaves something out.
func callsIn(v reflect.Value, seen map[any]bool) (found []string, isPartial bool) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() || v.Kind() == reflect.Pointer && seen[v.Interface()] {
			return nil, false
		}
		seen[v.Interface()] = v.Kind() == reflect.Pointer || seen[v.Interface()]
		return callsIn(v.Elem(), seen)
	case reflect.Slice:
		for i := range v.Len() {
			more, partial := callsIn(v.Index(i), seen)
			found, isPartial = append(found, more...), isPartial || partial
		}
	case reflect.Struct:
		found, isPartial = spellCall(v.Interface())
		for field, value := range v.Fields() {
			if field.IsExported() {
				more, partial := callsIn(value, seen)
				found, isPartial = append(found, more...), isPartial || partial
			}
		}
	default:
	}
	return found, isPartial
}

func spellCall(node any) (found []string, isPartial bool) {
	switch node := node.(type) {
	case syntax.Unsupported:
		return nil, true
	case syntax.Redirect:
		if node.File != nil {
			return []string{"> " + spelling(node.File)}, false
		}
	case syntax.Member:
		if node.IsCall {
			return []string{". " + spelling(node.Name)}, false
		}
	case syntax.Command:
		text := spelling(node.Name)
		for _, a := range node.Arguments {
			switch {
			case a.IsSplatted:
				text += " @" + spelling(a.Value)[1:]
			case a.Name == "":
				text += " " + spelling(a.Value)
			case a.Value == nil:
				text += " -" + a.Name
			default:
				text += " -" + a.Name + ":" + spelling(a.Value)
			}
		}
		return []string{text}, false
	}
	return nil, false
}

// In text that both parsers accept they must find the same commands, arguments, redirects and method calls.
func TestPowerShellParsesAlike(t *testing.T) {
	t.Parallel()
	var texts []string
	for number := *oracleFrom; number < *oracleFrom+*oracleCount; number++ {
		texts = append(texts, powerShellCommand(number), garbledPowerShell(number))
	}
	if *oracleCorpus != "" {
		data, err := os.ReadFile(*oracleCorpus)
		must(t, err)
		for line := range strings.Lines(string(data)) {
			var row struct{ Command string }
			must(t, json.Unmarshal([]byte(line), &row))
			texts = append(texts, row.Command)
		}
	}
	shell := startPwsh(t)
	valid, refused := 0, 0
	for _, text := range texts {
		want, isValid := shell.ask("parse", text, "")
		if !isValid {
			continue
		}
		valid++
		script, err := syntax.Parse(text)
		got, isPartial := callsIn(reflect.ValueOf(script), map[any]bool{})
		if err != nil || isPartial {
			refused++
			t.Logf("asks: %v: %q", err, text)
			continue
		}
		slices.Sort(want)
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
	}
	if t.Logf("%d texts, %d of them valid, %d of those refused", len(texts), valid, refused); valid < len(texts)/2 || refused > valid/25 {
		t.Error("too few were compared")
	}
}

// Each declared parameter must have the names, the position and the kind that PowerShell gives it.
func TestCmdletsBindAlike(t *testing.T) {
	t.Parallel()
	shell := startPwsh(t)
	// These belong to Windows or to Windows PowerShell, or are the table's own.
	others := strings.Fields("piped pipedFiles keepsWildcard Stream FromSession ToSession ComObject CustomMethod CM")
	compared := 0
	for _, entry := range slices.Concat(cmdlets.Tables()...) {
		actual, isKnown := shell.ask("describe", entry.Name(), "")
		if !isKnown || strings.Contains(entry.Names, " ") {
			continue
		}
		for declared := range strings.FieldsSeq(entry.Flags) {
			names := strings.TrimRight(declared, "=<>")
			first, _, _ := strings.Cut(names, ",")
			at := slices.IndexFunc(actual, func(p string) bool { return slices.Contains(strings.Split(strings.TrimSuffix(p, "="), ","), first) })
			if at < 0 {
				if !slices.Contains(others, first) {
					t.Errorf("%s has no -%s", entry.Name(), first)
				}
				continue
			}
			compared++
			hasPosition := !strings.ContainsAny(names, "0123") || strings.Contains(actual[at], ","+string(names[strings.IndexAny(names, "0123")]))
			if !hasPosition || (names != declared) != strings.HasSuffix(actual[at], "=") {
				t.Errorf("%s declares %s, and PowerShell %s", entry.Name(), declared, actual[at])
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d parameters were compared", compared)
	}
}

func (o *oracle) contents() map[string]string {
	files := map[string]string{}
	must(o.t, filepath.WalkDir(o.root, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(file)
			files[file] = string(data)
		}
		return err
	}))
	return files
}

// explainsChange also looks into the trees of the actions. Reached holds what those reach before the command runs.
func explainsChange(actions []*action.Action, reached map[string]bool, file string) action.Answer {
	isCopied := slices.ContainsFunc(actions, func(a *action.Action) bool {
		return a.Kind == action.Write && a.Change != action.Delete && a.Tree == nil && action.Within(a.Path, file)
	})
	if reached[file] || isCopied {
		return action.Yes
	}
	return explainsFile(actions, action.Write, file)
}

// Every program that PowerShell starts and every file that it changes must be among the actions, or be called unknown.
func TestPowerShellIsTheOracle(t *testing.T) {
	t.Parallel()
	o := newOracle(t)
	shell, fresh := startPwsh(t, o.env...), o.contents()
	var tally oracleTally
	for number := *oracleFrom; number < *oracleFrom+*oracleCount; number++ {
		text := powerShellCommand(number)
		w := workspace.New(workspace.Options{Home: o.home, StartDir: o.dir})
		actions := analysis.Actions(&action.Call{Dir: o.dir, Requests: []action.Request{{Op: action.OpPowerShell, Target: text}}}, w, "dev")
		reached := map[string]bool{}
		for _, a := range actions {
			if a.Kind == action.Write && a.Tree != nil && action.Known(a.Path) {
				files, _ := w.Files(a, a.Path)
				for _, file := range files {
					reached[file] = true
				}
			}
		}
		must(t, os.WriteFile(o.log, nil, 0o600))
		shell.ask("run", text, o.dir)
		events := map[string]action.Answer{}
		for _, s := range o.starts() {
			events[fmt.Sprintf("runs %q in %s", s.argv, s.dir)] = explainsStart(actions, w, s)
		}
		after := o.contents()
		for _, file := range slices.Concat(slices.Collect(maps.Keys(fresh)), slices.Collect(maps.Keys(after))) {
			if now, exists := after[file]; !exists || now != fresh[file] || fresh[file] == "" {
				events["changes "+file] = explainsChange(actions, reached, file)
			}
		}
		tally.add(o, number, text, events)
		o.reset()
	}
	tally.report(t)
}
