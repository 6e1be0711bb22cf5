package adapter

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
	"sayso/backend/text/words"
)

// shellPatchRequests returns the requests of a command that runs Codex's
// apply_patch program, and nil for any other.
func shellPatchRequests(command string) []action.Request {
	if !strings.Contains(command, "apply_patch") && !strings.Contains(command, "applypatch") {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil
	}
	script := patchScript{text: command, dir: "."}
	for node := range syntax.Preorder(file) {
		if statement, ok := node.(*syntax.Stmt); ok {
			script.read(statement)
		}
	}
	shell := action.Request{Op: action.OpShell, Target: command}
	switch {
	case script.unreadable:
		return []action.Request{shell, {Op: action.OpOpaque, Target: "apply_patch"}}
	case script.files != nil && script.doesMore:
		return append([]action.Request{shell}, script.files...)
	default:
		return script.files
	}
}

// patchScript follows the statements of a command, as far as they bear on its patches.
type patchScript struct {
	text string
	// dir is where patches apply, or "" once that is not known.
	dir   string
	files []action.Request
	// doesMore is set when the command does something beside patching.
	doesMore, unreadable bool
}

func (s *patchScript) read(statement *syntax.Stmt) {
	call, ok := statement.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		_, isList := statement.Cmd.(*syntax.BinaryCmd)
		s.doesMore = s.doesMore || !isList
		return
	}
	argv, _ := words.Split(s.text[call.Pos().Offset():call.End().Offset()])
	plain := len(call.Assigns) == 0 && !slices.ContainsFunc(call.Args, expands)
	switch {
	case len(argv) == 0:
		s.doesMore = true
	case isPatchProgram(argv[0]):
		patch := strings.Join(argv[1:], "\n")
		for _, redirect := range statement.Redirs {
			if redirect.Hdoc == nil {
				s.doesMore = true
			} else {
				plain, patch = plain && !expands(redirect.Hdoc), patch+"\n"+redirect.Hdoc.Lit()
			}
		}
		files := wire.PatchRequests(s.dir, patch)
		s.files, s.unreadable = append(s.files, files...), s.unreadable || !plain || files == nil || s.dir == ""
	case argv[0] == "cd" && plain && len(argv) == 2 && call.Pos().Offset() == 0 && statement.Redirs == nil &&
		strings.HasPrefix(strings.TrimSpace(s.text[call.End().Offset():]), "&&"):
		s.dir = argv[1]
	case argv[0] == "cd" || argv[0] == "pushd" || argv[0] == "popd":
		s.dir, s.doesMore = "", true
	default:
		wrapsPatch := slices.ContainsFunc(argv, isPatchProgram) && strings.Contains(s.text, "*** Begin Patch")
		s.doesMore, s.unreadable = true, s.unreadable || wrapsPatch
	}
}

func isPatchProgram(word string) bool {
	return path.Base(word) == "apply_patch" || path.Base(word) == "applypatch"
}

// expands reports whether the shell would put other text into a word.
func expands(word *syntax.Word) bool {
	for node := range syntax.Preorder(word) {
		switch node := node.(type) {
		case *syntax.Word, *syntax.Lit, *syntax.DblQuoted:
		case *syntax.SglQuoted:
			if node.Dollar {
				return true
			}
		default:
			return true
		}
	}
	return false
}
