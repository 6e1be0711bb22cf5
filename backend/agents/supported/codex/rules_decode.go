package codex

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"sayso/backend/agents/kit/codec"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/text/words"
)

const (
	maxSteps = 1_000_000
	// maxCommands bounds what the alternatives of a file's patterns multiply to.
	maxCommands = 10_000
)

var decisions = map[string]policy.Decision{"allow": policy.Allow, "prompt": policy.Ask, "forbidden": policy.Deny, "deny": policy.Deny}

func decode(r *codec.Decoder) error {
	if r.HasExtension(".toml") {
		return decodeConfig(r)
	}
	text, err := store.ReadText(r.Path)
	if err != nil {
		return err
	}
	// Starlark reaches no file and no program, and with no loader no other module.
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(maxSteps)
	functions := starlark.StringDict{}
	for name, read := range map[string]func(*codec.Decoder, starlark.Tuple, []starlark.Tuple) error{
		"prefix_rule": prefixRule, "network_rule": networkRule, "host_executable": hostExecutable,
	} {
		functions[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			return starlark.None, read(r, args, named)
		})
	}
	_, err = starlark.ExecFileOptions(&syntax.FileOptions{TopLevelControl: true, GlobalReassign: true}, thread, r.Path, foreign(string(text)), functions)
	return locateStarlark(r, err)
}

func locateStarlark(r *codec.Decoder, err error) error {
	at := func(position syntax.Position, message string) error {
		return &store.FileError{Path: r.Path, Line: int(position.Line), Err: errors.New(message)}
	}
	if fault, ok := errors.AsType[syntax.Error](err); ok {
		return at(fault.Pos, fault.Msg)
	}
	if faults, ok := errors.AsType[resolve.ErrorList](err); ok {
		return at(faults[0].Pos, faults[0].Msg)
	}
	if fault, ok := errors.AsType[*starlark.EvalError](err); ok && len(fault.CallStack) > 0 {
		return at(fault.CallStack[0].Pos, fault.Msg)
	}
	return err
}

func decodeDecision(name string) (policy.Decision, error) {
	if decision := decisions[name]; decision != policy.NoOpinion {
		return decision, nil
	}
	return policy.NoOpinion, fmt.Errorf("%q is no decision: use allow, prompt or forbidden", name)
}

func prefixRule(r *codec.Decoder, args starlark.Tuple, named []starlark.Tuple) error {
	var pattern *starlark.List
	var examples starlark.Value
	name, reason := "allow", ""
	err := starlark.UnpackArgs("prefix_rule", args, named,
		"pattern", &pattern, "decision??", &name, "match?", &examples, "not_match?", &examples, "justification??", &reason)
	if err != nil {
		return err
	}
	decision, err := decodeDecision(name)
	if err != nil {
		return err
	}
	commands, err := spellPattern(pattern, maxCommands-len(r.Entries))
	for _, argv := range commands {
		f := codec.Command(policy.Prefix, words.Join(argv))
		f.Reason = reason
		r.Add(words.Join(argv), decision, 0, f)
	}
	return err
}

// spellPattern lists the commands of a pattern, in which an inner list means any of its words.
func spellPattern(pattern *starlark.List, limit int) ([][]string, error) {
	commands := [][]string{nil}
	for element := range pattern.Elements() {
		choices := []starlark.Value{element}
		if list, isList := element.(*starlark.List); isList {
			choices = slices.Collect(list.Elements())
		}
		if len(commands)*len(choices) > limit {
			return nil, fmt.Errorf("the patterns spell more than the limit of %d commands", maxCommands)
		}
		var longer [][]string
		for _, argv := range commands {
			for _, choice := range choices {
				word, isWord := starlark.AsString(choice)
				if !isWord {
					return nil, errors.New("a pattern holds words and lists of words")
				}
				longer = append(longer, append(slices.Clone(argv), word))
			}
		}
		commands = longer
	}
	if len(commands) == 0 || len(commands[0]) == 0 {
		return nil, errors.New("a pattern cannot be empty")
	}
	return commands, nil
}

func networkRule(r *codec.Decoder, args starlark.Tuple, named []starlark.Tuple) error {
	var name, protocol, decisionName, reason string
	if err := starlark.UnpackArgs("network_rule", args, named, "host", &name, "protocol", &protocol, "decision", &decisionName, "justification??", &reason); err != nil {
		return err
	}
	decision, err := decodeDecision(decisionName)
	f := codec.Untranslatable("Sayso judges fetches, and no other connections")
	if scheme, _, _ := strings.Cut(protocol, "_"); scheme == "http" || scheme == "https" {
		f = codec.Match(policy.KindFetch, policy.Prefix, scheme+"://"+name)
	}
	f.Reason = reason
	r.Add(protocol+" "+name, decision, 0, f)
	return err
}

func hostExecutable(r *codec.Decoder, args starlark.Tuple, named []starlark.Tuple) error {
	var name string
	var paths *starlark.List
	err := starlark.UnpackArgs("host_executable", args, named, "name", &name, "paths", &paths)
	r.Leave("host_executable "+name, "Sayso takes a program in one of the system's own folders for its name, and no other")
	return err
}
