// Package engine judges calls: it gathers the policy from every source,
// analyses the call and decides. The hook, the command line, the daemon and the
// window all judge through it.
package engine

import (
	"cmp"
	"os"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/analysis"
	"sayso/backend/analysis/workspace"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// Env is what a verdict depends on, beside the call and the files on disk.
type Env struct {
	Home store.Home `json:"home"`
	// TempDir and User are the agent's TMPDIR and USER.
	TempDir string `json:"temp_dir,omitempty"`
	User    string `json:"user,omitempty"`
	// Platform is the system and the agent's shell.
	Platform workspace.Platform `json:"platform,omitzero"`
	// Launch is what sayso run bound to the agent.
	Launch Launch `json:"launch,omitzero"`
	// KeepsRules is set for an agent whose own prompts are off. For it the mode off means rules, and no opinion means ask.
	KeepsRules bool `json:"keeps_rules,omitempty"`
	// Trial, where it is set, stands in for the person's permissions, mode and saved actions.
	Trial *policy.Permissions `json:"-"`
	// Proposal is empty but in a preview.
	Proposal Proposal `json:"-"`
	// Getenv looks into the agent's environment. Where it is nil, only the call's own Variables are known.
	Getenv func(name string) string `json:"-"`
	// Environ lists that environment, as os.Environ does.
	Environ func() []string `json:"-"`
	// Relocate is workspace.Options.Relocate.
	Relocate func(file string) string `json:"-"`
}

// Launch is what binds one launch of an agent.
type Launch struct {
	// ID is empty for an agent that sayso run did not start.
	ID      string `json:"id,omitempty"`
	Profile string `json:"profile,omitempty"`
	// Mode is empty where the configured mode holds.
	Mode policy.Mode `json:"mode,omitempty"`
	// Denies and Tools come from the profile. Nil Tools allow every tool.
	Denies []policy.Rule `json:"denies,omitempty"`
	Tools  []string      `json:"tools,omitzero"`
	// Supervisor is the ID of the launch that answers this one's asks first.
	Supervisor string `json:"supervisor,omitempty"`
	// Problem says why the launch's record could not be read.
	Problem string `json:"problem,omitempty"`
}

// NewEnv returns the environment of this process, for a home.
func NewEnv(home store.Home) Env {
	return Env{
		Home: home, TempDir: os.TempDir(), User: os.Getenv("USER"), Getenv: os.Getenv, Environ: os.Environ,
		Platform: workspace.Platform{Shell: workspace.AgentShell(os.Getenv)},
	}
}

// Engine judges calls against the files as they were when it first needed them.
// Make a new one to see changes. It serves one goroutine.
type Engine struct {
	env      Env
	contexts map[string]*Context
	saved    *savedActions
}

// Context is the workspace and the policy of the agents that were started in one folder.
type Context struct {
	Workspace *workspace.Workspace
	Policy    *policy.Policy
	Config    store.Config

	// floor is the loosest preset that the organization permits, or nil.
	floor *policy.Preset
}

type savedActions struct {
	list []policy.Saved
	err  error
}

// New returns an engine.
func New(env Env) *Engine { return &Engine{env: env, contexts: map[string]*Context{}} }

// Context returns what holds for an agent that was started in dir.
func (e *Engine) Context(dir string, agentDirs ...string) *Context {
	key := dir + "\x00" + strings.Join(agentDirs, "\x00")
	if known := e.contexts[key]; known != nil {
		return known
	}
	c := &Context{Workspace: workspace.New(workspace.Options{
		Platform: e.env.Platform,
		Home:     string(e.env.Home), StartDir: dir, TempDir: e.env.TempDir, AgentDirs: agentDirs, Relocate: e.env.Relocate,
	})}
	e.loadPolicy(c)
	e.contexts[key] = c
	return c
}

// Judge decides about a call.
func (e *Engine) Judge(call *action.Call) *Judgement { return e.decide(e.Analyse(call)) }

// Analyse finds out what a call does, and decides nothing.
func (e *Engine) Analyse(call *action.Call) *Judgement {
	c := e.Context(cmp.Or(call.StartDir, call.Dir), call.AgentDirs...)
	c.Workspace.Getenv = func(name string) string { return e.variable(call, name) }
	c.Workspace.Credentials = func() []string { return e.credentials(call) }
	return &Judgement{Context: c, Call: call, Env: e.env, Actions: analysis.Actions(call, c.Workspace, e.env.User)}
}

func (e *Engine) decide(j *Judgement) *Judgement {
	j.Actions = j.actionsFor(j.Policy.Rules)
	j.Verdict = policy.Decide(j.Policy, j.Actions, j.Workspace)
	j.limitTools()
	j.guardConfinement()
	j.askIfTest()
	if j.Decision == policy.Ask && e.env.Trial == nil {
		e.settle(j)
	}
	return j
}

func (e *Engine) settle(j *Judgement) {
	if e.saved == nil {
		list, err := e.env.Home.Saved()
		e.saved = &savedActions{append(list, e.env.Proposal.Saved...), err}
	}
	if e.saved.err != nil {
		j.Fail(e.saved.err)
	} else if len(e.saved.list) > 0 {
		j.Policy.Settle(&j.Verdict, j.Policy.Needs(j.Call, &j.Verdict, j.Workspace), e.saved.list, j.Asker())
	}
}

func (e *Engine) loadPolicy(c *Context) {
	var configErr, permissionsErr error
	var permissions policy.Permissions
	mode := policy.ModeRules
	if e.env.Trial != nil {
		c.Config, permissions = store.DefaultConfig(), *e.env.Trial
	} else {
		c.Config, configErr = e.env.Home.Config()
		permissions, permissionsErr = e.env.Home.Permissions()
		if proposed := e.env.Proposal.Permissions; proposed != nil {
			permissions = *proposed
		}
		mode = cmp.Or(e.env.Launch.Mode, c.Config.Approvals)
	}
	if mode == policy.ModeOff && e.env.KeepsRules {
		mode = policy.ModeRules
	}
	c.Policy = permissions.Policy(mode, c.Workspace.Repository(), time.Now())
	// The organization comes first, since it can replace the mode and the preset.
	organizationErr := e.addOrganization(c, &permissions)
	if e.env.KeepsRules {
		c.Policy.Unmatched.AskInsteadOfNoOpinion()
	}
	for _, err := range []error{configErr, permissionsErr, organizationErr, e.addRepository(c), e.addLaunch(c)} {
		if err != nil {
			c.Policy.Problems = append(c.Policy.Problems, err)
		}
	}
}
