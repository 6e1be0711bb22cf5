package importer

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"sayso/backend/agents/export"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/text/words"
)

const (
	maxSteps = 1_000_000
	// maxCommands bounds what the alternatives of a file's patterns multiply to.
	maxCommands = 10_000
)

var codexDecisions = map[string]policy.Decision{"allow": policy.Allow, "prompt": policy.Ask, "forbidden": policy.Deny, "deny": policy.Deny}

func (r *reader) codex() error {
	if r.hasExtension(".toml") {
		return r.codexConfig()
	}
	text, err := store.ReadText(r.path)
	if err != nil {
		return err
	}
	// Starlark reaches no file and no program, and with no loader no other module.
	thread := &starlark.Thread{Print: func(*starlark.Thread, string) {}}
	thread.SetMaxExecutionSteps(maxSteps)
	functions := starlark.StringDict{}
	for name, read := range map[string]func(starlark.Tuple, []starlark.Tuple) error{
		"prefix_rule": r.prefixRule, "network_rule": r.networkRule, "host_executable": r.hostExecutable,
	} {
		functions[name] = starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			return starlark.None, read(args, named)
		})
	}
	_, err = starlark.ExecFileOptions(&syntax.FileOptions{TopLevelControl: true, GlobalReassign: true}, thread, r.path, export.Foreign(string(text)), functions)
	return r.locateStarlark(err)
}

func (r *reader) locateStarlark(err error) error {
	at := func(position syntax.Position, message string) error {
		return &store.FileError{Path: r.path, Line: int(position.Line), Err: errors.New(message)}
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

func codexDecision(name string) (policy.Decision, error) {
	if decision := codexDecisions[name]; decision != policy.NoOpinion {
		return decision, nil
	}
	return policy.NoOpinion, fmt.Errorf("%q is no decision: use allow, prompt or forbidden", name)
}

func (r *reader) prefixRule(args starlark.Tuple, named []starlark.Tuple) error {
	var pattern *starlark.List
	var examples starlark.Value
	name, reason := "allow", ""
	err := starlark.UnpackArgs("prefix_rule", args, named,
		"pattern", &pattern, "decision??", &name, "match?", &examples, "not_match?", &examples, "justification??", &reason)
	if err != nil {
		return err
	}
	decision, err := codexDecision(name)
	if err != nil {
		return err
	}
	commands, err := spellPattern(pattern, maxCommands-len(r.entries))
	for _, argv := range commands {
		f := command(policy.Prefix, words.Join(argv))
		f.Reason = reason
		r.add(words.Join(argv), decision, 0, f)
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

func (r *reader) networkRule(args starlark.Tuple, named []starlark.Tuple) error {
	var name, protocol, decisionName, reason string
	if err := starlark.UnpackArgs("network_rule", args, named, "host", &name, "protocol", &protocol, "decision", &decisionName, "justification??", &reason); err != nil {
		return err
	}
	decision, err := codexDecision(decisionName)
	f := unmatched("Sayso judges fetches, and no other connections")
	if scheme, _, _ := strings.Cut(protocol, "_"); scheme == "http" || scheme == "https" {
		f = match(policy.KindFetch, policy.Prefix, scheme+"://"+name)
	}
	f.Reason = reason
	r.add(protocol+" "+name, decision, 0, f)
	return err
}

func (r *reader) hostExecutable(args starlark.Tuple, named []starlark.Tuple) error {
	var name string
	var paths *starlark.List
	err := starlark.UnpackArgs("host_executable", args, named, "name", &name, "paths", &paths)
	r.leave("host_executable "+name, "Sayso takes a program in one of the system's own folders for its name, and no other")
	return err
}

type codexServer struct {
	Enabled  []string `toml:"enabled_tools"`
	Disabled []string `toml:"disabled_tools"`
	Default  string   `toml:"default_tools_approval_mode"`
	Tools    map[string]struct {
		Mode string `toml:"approval_mode"`
	}
}

var codexModes = map[string]policy.Decision{"approve": policy.Allow, "prompt": policy.Ask}

func (r *reader) codexConfig() error {
	var config struct {
		Approval    any                    `toml:"approval_policy"`
		Sandbox     any                    `toml:"sandbox_mode"`
		Profile     string                 `toml:"default_permissions"`
		Servers     map[string]codexServer `toml:"mcp_servers"`
		Permissions map[string]struct{ Filesystem map[string]any }
	}
	if err := r.toml(&config); err != nil {
		return err
	}
	if config.Approval != nil {
		r.leave(fmt.Sprint("approval_policy = ", config.Approval), presetDecides)
	}
	if config.Sandbox != nil {
		r.leave(fmt.Sprint("sandbox_mode = ", config.Sandbox), codexEnforces)
	}
	if config.Profile != export.CodexProfile {
		r.codexFiles("", config.Permissions[config.Profile].Filesystem)
	}
	for _, name := range slices.Sorted(maps.Keys(config.Servers)) {
		r.codexServer(name, config.Servers[name])
	}
	return nil
}

const codexEnforces = "Codex's own sandbox goes on enforcing it"

func (r *reader) codexFiles(folder string, access map[string]any) {
	for _, name := range slices.Sorted(maps.Keys(access)) {
		glob := path.Join(folder, name)
		inner, nested := access[name].(map[string]any)
		switch text := fmt.Sprintf("%s = %v", glob, access[name]); {
		case nested && (name == ":workspace_roots" || name == ":project_roots"):
			r.codexFiles("", inner)
		case nested:
			r.codexFiles(glob, inner)
		case access[name] != "deny" && access[name] != "none" || strings.HasPrefix(glob, ":"):
			r.leave(text, codexEnforces)
		default:
			r.add(glob, policy.Deny, 0, files(policy.KindRead, inWorktree(glob), policy.Deny), files(policy.KindWrite, inWorktree(glob), policy.Deny))
		}
	}
}

func (r *reader) codexServer(name string, server codexServer) {
	r.serverTools(name, server.Enabled, server.Disabled, 0)
	rest := mcpTool(name, "*")
	for _, tool := range slices.Sorted(maps.Keys(server.Tools)) {
		if mode := server.Tools[tool].Mode; mode != "" {
			rest = rest.except(mcpTool(name, tool))
			r.codexMode(name+"."+tool, mode, mcpTool(name, tool))
		}
	}
	if server.Default != "" {
		r.codexMode(name+".*", server.Default, rest)
	}
}

func (r *reader) codexMode(name, mode string, f form) {
	if decision := codexModes[mode]; decision != policy.NoOpinion {
		r.add(name, decision, 0, f)
	} else {
		r.leave(name+" = "+mode, presetDecides)
	}
}

// serverTools denies the tools of an MCP server that are switched off, or not among the only ones switched on.
func (r *reader) serverTools(server string, only, off []string, rank int) {
	for _, tool := range off {
		r.add(server+"."+tool, policy.Deny, rank, mcpTool(server, tool))
	}
	if only != nil {
		rest := mcpTool(server, "*")
		for _, tool := range only {
			rest = rest.except(mcpTool(server, tool))
		}
		r.add(server+" but for "+strings.Join(only, ", "), policy.Deny, rank, rest)
	}
}
