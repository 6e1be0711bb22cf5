// Package launch starts an agent with a profile, and records what binds it.
package launch

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/setup"
	"sayso/backend/analysis/workspace"
	"sayso/backend/engine"
	"sayso/backend/engine/launches"
	"sayso/backend/internal/process"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team/profile"
)

// modeVariable sets the mode of one launch.
const modeVariable = "SAYSO_APPROVALS"

// Request is a call of sayso run.
type Request struct {
	Home store.Home
	Dir  string
	// Profile may be empty.
	Profile string
	// Args are the agent's name, which may be left out, and its arguments.
	Args []string
	// Warn is told what the launch cannot do as asked.
	Warn func(string)
}

// Run starts the agent. It returns the agent's exit status on Windows. Elsewhere
// the agent takes this process's place, and Run returns only with an error.
func Run(r Request) (int, error) {
	parent, err := launches.Caller(r.Home)
	if err != nil {
		return 0, err
	}
	chosen := &profile.Profile{}
	if r.Profile != "" {
		if chosen, err = profile.Load(r.Home, r.Dir, r.Profile); err != nil {
			return 0, err
		}
	}
	agent, args, err := chooseAgent(r.Args, chosen.Provider, parent != nil)
	if err != nil {
		return 0, err
	}
	program, err := exec.LookPath(agent.program)
	if err != nil {
		return 0, fmt.Errorf("%w: install %s, or name another agent", err, agent.ID)
	}
	record, err := r.bind(chosen, parent)
	if err != nil {
		return 0, err
	}
	record.Agent = agent.ID
	r.warnUnbound(record)
	command, err := r.command(agent, chosen, record, args)
	if err != nil {
		return 0, err
	}
	launches.Prune(r.Home)
	defer os.RemoveAll(launches.Folder(r.Home, record.Process))
	if err := r.keep(record, command.Files); err != nil {
		return 0, err
	}
	return start(program, command.Args, environment(append(command.Env, launches.Variable+"="+record.Launch.ID)))
}

// bind makes the launch's record. What binds the agent that started it binds it too.
func (r Request) bind(chosen *profile.Profile, parent *launches.Record) (*launches.Record, error) {
	self, selfErr := process.Self()
	sayso, programErr := os.Executable()
	mode, modeErr := r.mode(parent)
	record := &launches.Record{Process: self.ID, Launch: chosen.Launch(), AsSupervisor: chosen.Supervises(), Sayso: sayso, Dir: r.Dir}
	record.Launch.ID, record.Launch.Mode = launches.Name(self.ID), mode
	if repo := workspace.New(workspace.Options{Home: string(r.Home), StartDir: r.Dir}).Repo(); repo != nil {
		record.Commit = repo.Commit("HEAD")
	}
	if parent != nil {
		record.ByAgent = true
		record.Launch.Denies = profile.JoinDenies(parent.Launch.Denies, record.Launch.Denies)
		record.Launch.Tools = engine.CommonTools(parent.Launch.Tools, record.Launch.Tools)
		// Otherwise any agent could have its own asks answered, by way of a worker.
		record.AsSupervisor = record.AsSupervisor && parent.Supervises()
		if parent.Supervises() && parent.Process != self.ID {
			record.Launch.Supervisor = launches.Name(parent.Process)
		}
	}
	return record, errors.Join(selfErr, programErr, modeErr)
}

// mode is the launch's mode, or empty for the configured one.
func (r Request) mode(parent *launches.Record) (policy.Mode, error) {
	wanted := policy.Mode(strings.ToLower(strings.TrimSpace(os.Getenv(modeVariable))))
	if wanted != "" && !slices.Contains(policy.Modes, wanted) {
		return "", fmt.Errorf("%s=%s is no mode: use rules, auto, yolo or off", modeVariable, wanted)
	}
	if parent == nil {
		return wanted, nil
	}
	if wanted == "" {
		return parent.Launch.Mode, nil
	}
	config, err := r.Home.Config()
	if current := cmp.Or(parent.Launch.Mode, config.Approvals); !launches.Tightens(current, wanted) {
		r.Warn(fmt.Sprintf("an agent can only tighten a launch, so the mode stays %s and not %s", current, wanted))
		return parent.Launch.Mode, err
	}
	return wanted, err
}

// warnUnbound says where the hook will not enforce what the launch records.
func (r Request) warnUnbound(record *launches.Record) {
	hooked := slices.ContainsFunc(setup.ThisMachine(r.Home).Agents(), func(a setup.Agent) bool { return a.ID == record.Agent && a.Covered() })
	env := engine.NewEnv(r.Home)
	env.Launch = record.Launch
	switch restricts := len(record.Launch.Denies) > 0 || record.Launch.Tools != nil; {
	case !hooked:
		r.Warn(fmt.Sprintf("%s has no Sayso hook in your settings, and without one nothing is enforced: run `sayso setup --agent %[1]s`", record.Agent))
	case restricts && engine.New(env).Context(r.Dir).Policy.Mode == policy.ModeOff:
		r.Warn("the mode is off, in which the profile's denies do not hold: set " + modeVariable + "=rules for this launch")
	}
}

func (r Request) command(agent choice, chosen *profile.Profile, record *launches.Record, args []string) (*kit.Command, error) {
	options := kit.LaunchOptions{Instructions: chosen.Instructions(), Dir: launches.Folder(r.Home, record.Process), Args: args, Getenv: os.Getenv}
	if chosen.Name != "" {
		options.Sayso = record.Sayso
	}
	if chosen.Provider == "" || chosen.Provider == agent.ID {
		options.Model = chosen.Model
	} else if chosen.Model != "" {
		r.Warn(fmt.Sprintf("the profile's model %s is for %s, so %s keeps its own", chosen.Model, chosen.Provider, agent.ID))
	}
	if record.AsSupervisor && agent.Launch.AddServer != "" {
		r.Warn(fmt.Sprintf("%s cannot be given an MCP server for one launch: unless you have done so, %s", agent.ID, agent.Launch.AddServer))
	}
	command, err := agent.Launch.Command(options)
	if err == nil && agent.Launch.BriefedByHook && options.Instructions != "" {
		command.Files[filepath.Join(options.Dir, launches.Briefing)] = options.Instructions
	}
	return command, err
}

func (r Request) keep(record *launches.Record, files map[string]string) error {
	err := launches.Update(r.Home, record.Process, func(stored *launches.Record) {
		record.Version, record.Namespace = stored.Version, stored.Namespace
		*stored = *record
	})
	for path, text := range files {
		err = errors.Join(err, store.WriteFile(path, []byte(text), 0o600))
	}
	return err
}

// environment is this process's, with changes. The mode is left out, since the record holds it.
func environment(changes []string) []string {
	kept := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == modeVariable || slices.ContainsFunc(changes, func(change string) bool { return strings.HasPrefix(change, name+"=") })
	})
	return append(kept, changes...)
}
