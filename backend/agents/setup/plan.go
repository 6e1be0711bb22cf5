package setup

import (
	"fmt"
	"slices"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported"
)

// Choice is what the person wants set up.
type Choice struct {
	// Agents are IDs or names. With none, every detected agent is set up.
	Agents []string `json:"agents"`
	// EndPrompts takes or declines the Offer of each agent that it has an ID for. The others stay as they are.
	EndPrompts map[string]bool `json:"end_prompts"`
}

// Plan is what setup or uninstall would do. Nothing changes before Apply.
type Plan struct {
	// Agents are the names of those that the plan covers.
	Agents  []string `json:"agents"`
	Changes []Change `json:"changes"`
	Notes   []string `json:"notes"`
	// Problems say why an agent is left out, such as a file that does not parse.
	Problems []string `json:"problems"`

	machine    Machine
	jobs       []*job
	uninstalls bool
}

// promptsNote is what everyone who sets up an agent is told.
const promptsNote = "From now on the agent's own prompts stop for whatever Sayso allows."

// SandboxNote is what a person who sets up an agent with the Autonomous preset is told.
const SandboxNote = "The Autonomous preset lets git, gh and package installs leave an agent's own sandbox, such as Codex's, without asking. Anything else that wants to leave it asks."

// Action is what happens to a file.
type Action string

// The actions.
const (
	Create Action = "create"
	Edit   Action = "edit"
	Delete Action = "delete"
)

// Change is the change of one file.
type Change struct {
	Path   string `json:"id"`
	Agent  string `json:"agent"`
	Action Action `json:"action"`
	// Diff is in the unified format.
	Diff string `json:"diff"`
	// Backup is where the present content is copied first.
	Backup string `json:"backup,omitempty"`

	before, after []byte
}

// PlanInstall plans the hooks' installation, or their update.
func (m Machine) PlanInstall(choice Choice) (*Plan, error) {
	plan, err := m.planInstall(choice, func(*job) error { return nil })
	if err == nil && len(plan.Changes) > 0 {
		plan.Notes = append(plan.Notes, promptsNote)
	}
	return plan, err
}

// planInstall lets finish add to each agent's changes.
func (m Machine) planInstall(choice Choice, finish func(*job) error) (*Plan, error) {
	if m.Hook == "" {
		return nil, fmt.Errorf("%s is neither beside this program nor on the PATH: install both programs into one folder", agent.Program)
	}
	if len(choice.Agents) == 0 {
		for _, d := range supported.All {
			// An administrator covers the agents that users may install later too.
			if !m.Managed && m.find(d).Detected || m.Managed && d.Folder.HasSystem() {
				choice.Agents = append(choice.Agents, d.ID)
			}
		}
	}
	return m.plan(choice.Agents, false, func(j *job) error {
		if end, chosen := choice.EndPrompts[j.agent.ID]; chosen && j.agent.Install.Offer != "" && !m.Managed {
			j.Record.PromptsEnded = end
		}
		if managed := m.ManagedHook(j.agent.ID); managed != nil && !m.Managed {
			j.Note("the administrator's hook in " + managed.File + " covers it, and one of your own would ask twice.")
			err := j.uninstall()
			j.Record = &install.Record{Agent: j.agent.ID, Dir: j.Record.Dir}
			return err
		}
		if err := j.install(j.parts()); err != nil {
			return err
		}
		return finish(j)
	})
}

// PlanUninstall plans the removal of the named agents' hooks, or with no names of all.
func (m Machine) PlanUninstall(agents []string) (*Plan, error) {
	if len(agents) == 0 {
		saved, _ := m.readState()
		for _, a := range m.Agents() {
			if len(saved.of(a.ID)) > 0 || a.Installed {
				agents = append(agents, a.ID)
			}
		}
	}
	return m.plan(agents, true, (*job).uninstall)
}

func (m Machine) plan(agents []string, uninstalls bool, work func(*job) error) (*Plan, error) {
	saved, err := m.readState()
	if err != nil {
		return nil, fmt.Errorf("%w\nNothing was changed. Mend the file, or move it away and lose the way back to the original settings", err)
	}
	plan := &Plan{Agents: []string{}, Changes: []Change{}, Notes: []string{}, Problems: []string{}, machine: m, uninstalls: uninstalls}
	for _, name := range agents {
		d, err := supported.Find(name)
		if err != nil {
			return nil, err
		}
		if m.Managed && !d.Folder.HasSystem() {
			return nil, fmt.Errorf("%s has no administrator's location: each user runs sayso setup --agent %s", d.Name, d.ID)
		}
		if slices.Contains(plan.Agents, d.Name) {
			continue
		}
		current := m.newJob(d, saved)
		plan.add(current, work)
		for _, r := range saved.of(d.ID) {
			if uninstalls && r.Dir != current.Record.Dir {
				plan.add(m.jobFor(d, r), work)
			}
		}
	}
	plan.Agents = slices.Compact(plan.Agents)
	return plan, nil
}

func (p *Plan) add(j *job, work func(*job) error) {
	if err := work(j); err != nil {
		p.Problems = append(p.Problems, fmt.Sprintf("%s is left as it is: %v. Mend the file, then try again.", j.agent.Name, err))
		return
	}
	p.Agents, p.jobs = append(p.Agents, j.agent.Name), append(p.jobs, j)
	p.Changes = append(p.Changes, j.changes...)
	for _, note := range j.Notes {
		p.Notes = append(p.Notes, j.agent.Name+": "+note)
	}
}
