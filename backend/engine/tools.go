package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/agents/footprint"
	"sayso/backend/policy"
)

// The names by which a launch's Tools mean the same tool of every agent.
const (
	ToolBash      = "Bash"
	ToolRead      = "Read"
	ToolGlob      = "Glob"
	ToolGrep      = "Grep"
	ToolEdit      = "Edit"
	ToolWrite     = "Write"
	ToolWebFetch  = "WebFetch"
	ToolWebSearch = "WebSearch"
)

// BashTool is the name of the shell for the commands that match a pattern.
func BashTool(pattern string) string { return ToolBash + "(" + pattern + ")" }

// toolList holds patterns of the tools that may be called.
type toolList []string

func (l toolList) has(name string) bool {
	if strings.HasPrefix(name, ToolBash+"(") && l.has(ToolBash) {
		return true
	}
	return slices.ContainsFunc(l, func(pattern string) bool { return wildcard.Match(strings.ToLower(name), strings.ToLower(pattern)) })
}

// CommonTools returns the tools that both lists allow. A nil list allows every tool.
func CommonTools(a, b []string) []string {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	common := []string{}
	for _, name := range slices.Concat(a, b) {
		if toolList(a).has(name) && toolList(b).has(name) && !slices.Contains(common, name) {
			common = append(common, name)
		}
	}
	return common
}

// limitTools denies a call to a tool that the launch does not list.
func (j *Judgement) limitTools() {
	tools := toolList(j.Env.Launch.Tools)
	if tools == nil || j.Policy.Mode == policy.ModeOff || tools.allow(j.Call, j.Actions) {
		return
	}
	j.Decision = policy.Deny
	j.Findings = append(j.Findings, policy.Finding{
		Decision: policy.Deny,
		Reason:   fmt.Sprintf("the profile's allowed_tools do not cover this use of %s", j.Call.Tool),
		Instead:  "Keep to the tools that it allows: " + cmp.Or(strings.Join(tools, ", "), "none") + ".",
	})
}

func (l toolList) allow(call *action.Call, actions []*action.Action) bool {
	// Claude Code cannot reach some of the listed tools before ToolSearch has loaded them.
	if l.has(call.Tool) || call.Tool == "ToolSearch" {
		return true
	}
	return len(call.Requests) > 0 && !slices.ContainsFunc(call.Requests, func(request action.Request) bool {
		if request.Op.IsShell() {
			return !l.allowShell(call.Agent, actions)
		}
		return !l.has(commonName(request))
	})
}

func (l toolList) allowShell(caller string, actions []*action.Action) bool {
	readsByShell := slices.Contains(footprint.ShellReaders, caller) && l.has(ToolRead)
	return l.has(ToolBash) || len(actions) > 0 && !slices.ContainsFunc(actions, func(a *action.Action) bool {
		switch {
		case a.Via != "" || a.Kind == action.Read || a.Provenance.Has(action.Guessed):
			return false
		case a.Altered:
			return true
		case a.Kind == action.Run:
			reads := readsByShell && a.Traits.Has(action.ReadOnly)
			return !reads && !a.Traits.Has(action.Wrapper) && !a.Provenance.Has(action.Incidental) && !l.hasCommand(a)
		case a.Kind == action.Unknown:
			return true
		default:
			return (a.Owner == nil || !l.hasCommand(a.Owner)) && (a.Kind != action.Write || !l.has(ToolWrite))
		}
	})
}

func (l toolList) hasCommand(run *action.Action) bool { return l.has(BashTool(run.Command())) }

func commonName(request action.Request) string {
	switch request.Op {
	case action.OpShell, action.OpPowerShell, action.OpOpaque:
		return ToolBash
	case action.OpRead:
		return ToolRead
	case action.OpList:
		return ToolGlob
	case action.OpSearch:
		return ToolGrep
	case action.OpEdit:
		return ToolEdit
	case action.OpWrite, action.OpDelete:
		return ToolWrite
	case action.OpFetch:
		if request.Target == "" {
			return ToolWebSearch
		}
		return ToolWebFetch
	default:
		return request.Target
	}
}
