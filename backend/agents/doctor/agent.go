package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/setup"
	"sayso/backend/policy"
	"sayso/backend/protect/sandbox"
)

// exam is the examination of one agent that has a hook.
type exam struct {
	Doctor
	agent      setup.Agent
	descriptor *kit.Descriptor
	version    string
	// own and managed are the person's hook and the administrator's. One may be nil.
	own, managed *install.Hook
}

var agentChecks = []func(*exam, context.Context) []Check{
	(*exam).runHook, (*exam).checkInstallation, (*exam).checkVersion, (*exam).checkSwitches,
	(*exam).checkOwnFaults, (*exam).checkConfinement,
}

func (d Doctor) examineAgent(ctx context.Context, a setup.Agent) AgentReport {
	e := d.newExam(a)
	e.version = e.askVersion(ctx)
	report := AgentReport{Agent: a, Version: e.version, Checks: e.findHook()}
	if report.Checks == nil {
		for _, check := range agentChecks {
			report.Checks = append(report.Checks, check(e, ctx)...)
		}
	}
	report.Status = worst(report.Checks)
	return report
}

// findHook looks up the person's hook, and says why there is none at all.
func (e *exam) findHook() []Check {
	var err error
	switch e.own, err = e.Machine.InstalledHook(e.agent.ID); {
	case err != nil:
		return []Check{{"hook", Problem, "Its settings cannot be read, so it loads no hook from them: " + err.Error(), "Mend the file."}}
	case e.own != nil || e.managed != nil:
		return nil
	case e.Machine.WasSetUp(e.agent.ID):
		return []Check{{"hook", Problem, "The hook has gone from its settings.", e.runSetup()}}
	default:
		return []Check{{"hook", Warning, "The hook is not installed.", e.runSetup()}}
	}
}

func (e *exam) runSetup() string {
	if e.own == nil && e.managed != nil {
		return `Have the administrator run "sayso setup --managed".`
	}
	return fmt.Sprintf(`Run "sayso setup --agent %s".`, e.agent.ID)
}

func (e *exam) checkProgram() []Check {
	hook := cmp.Or(e.own, e.managed)
	if _, err := exec.LookPath(hook.Argv[0]); err != nil {
		return []Check{{"hook", Problem, fmt.Sprintf("%s names %s, which was moved or cannot be run.", hook.File, hook.Argv[0]), e.runSetup()}}
	}
	return nil
}

func (e *exam) runHook(ctx context.Context) []Check {
	if missing := e.checkProgram(); missing != nil {
		return missing
	}
	hook := cmp.Or(e.own, e.managed)
	ctx, cancel := context.WithTimeout(ctx, kit.Patience)
	defer cancel()
	argv := asItsAgentStarts(hook, e.descriptor.Checkup.Shells, e.Machine.Getenv)
	output, err := callHook(ctx, argv, e.dir(), e.descriptor.Checkup.Probe(e.dir()))
	if err != nil || !strings.Contains(output, agent.ProbeReply) {
		text := fmt.Sprintf("%s does not answer as it should (%v): %.300s", hook.Argv[0], cmp.Or(err, errOddReply), output)
		return []Check{{"hook", Problem, text, "Install Sayso again. " + e.runSetup()}}
	}
	return []Check{{ID: "hook", Status: OK, Text: "The hook in " + hook.File + " answers."}}
}

func (e *exam) checkInstallation(context.Context) []Check {
	if e.own == nil {
		return e.checkManagedInstallation()
	}
	if e.managed != nil {
		return []Check{{"installation", Warning, "Both you and the administrator have installed the hook, so a call can ask twice.", e.runSetup()}}
	}
	// Another copy of the program is no fault, as long as it answers.
	machine := e.Machine
	machine.Hook = e.own.Argv[0]
	switch plan, err := machine.PlanInstall(setup.Choice{Agents: []string{e.agent.ID}}); {
	case err != nil:
		return []Check{{ID: "installation", Status: Warning, Text: err.Error()}}
	case len(plan.Problems) > 0:
		return []Check{{ID: "installation", Status: Problem, Text: plan.Problems[0]}}
	case len(plan.Changes) > 0:
		return []Check{{"installation", Warning, "Sayso's entries in " + plan.Changes[0].Path + " are out of date.", e.runSetup()}}
	default:
		return nil
	}
}

// checkManagedInstallation says nothing where the administrator's records are closed to the person.
func (e *exam) checkManagedInstallation() []Check {
	machine := e.Machine
	machine.Managed, machine.Hook = true, e.managed.Argv[0]
	plan, err := machine.PlanInstall(setup.Choice{Agents: []string{e.agent.ID}})
	if err != nil || !slices.ContainsFunc(plan.Changes, func(c setup.Change) bool { return c.Path == e.managed.File }) {
		return nil
	}
	return []Check{{"installation", Warning, "Sayso's entries in " + e.managed.File + " are out of date.", e.runSetup()}}
}

// checkOwnFaults runs the checks that the agent's descriptor brings.
func (e *exam) checkOwnFaults(ctx context.Context) []Check {
	if e.descriptor.Checkup.Check == nil {
		return nil
	}
	found := &kit.Exam{Job: e.Machine.Job(e.descriptor), Own: e.own, Admin: e.managed, Project: e.Dir}
	if e.version != "" && e.checkVersion(ctx) == nil {
		found.Program = e.agent.Program
	}
	var checks []Check
	for _, fault := range e.descriptor.Checkup.Check(ctx, found) {
		check := Check{fault.ID, Warning, fault.Text, fault.Fix}
		if fault.Fatal {
			check.Status = Problem
		}
		checks = append(checks, check)
	}
	return checks
}

func (e *exam) checkConfinement(context.Context) []Check {
	if traits := e.descriptor.Adapter.Traits(); traits.OwnSandbox || sandbox.Covers(traits) || e.policy().Mode != policy.ModeAuto {
		return nil
	}
	return []Check{{ID: "sandbox", Status: Warning, Text: "Auto mode cannot put its commands into the sandbox."}}
}
