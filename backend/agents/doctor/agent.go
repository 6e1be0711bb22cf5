package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/setup"
	"sayso/backend/policy"
	"sayso/backend/protect/sandbox"
)

// patience bounds a program that the doctor starts.
const patience = 30 * time.Second

// exam is the examination of one agent that has a hook.
type exam struct {
	Doctor
	agent   setup.Agent
	version string
	// own and managed are the person's hook and the administrator's. One may be nil.
	own, managed *setup.Hook
}

var agentChecks = []func(*exam, context.Context) []Check{
	(*exam).runHook, (*exam).checkInstallation, (*exam).checkVersion, (*exam).checkSwitches,
	(*exam).checkClaudeSettings, (*exam).checkCodex, (*exam).checkFolderTrust, (*exam).checkConfinement,
}

func (d Doctor) examineAgent(ctx context.Context, a setup.Agent) AgentReport {
	e := exam{Doctor: d, agent: a, version: versionOf(ctx, a.Program), managed: d.Machine.ManagedHook(a.ID)}
	report := AgentReport{Agent: a, Version: e.version}
	var err error
	switch e.own, err = d.Machine.InstalledHook(a.ID); {
	case err != nil:
		report.Checks = []Check{{"hook", Problem, "Its settings cannot be read, so it loads no hook from them: " + err.Error(), "Mend the file."}}
	case e.own == nil && e.managed == nil:
		report.Checks = []Check{{"hook", Warning, "The hook is not installed.", e.runSetup()}}
	default:
		for _, check := range agentChecks {
			report.Checks = append(report.Checks, check(&e, ctx)...)
		}
	}
	report.Status = worst(report.Checks)
	return report
}

func (e *exam) runSetup() string {
	if e.own == nil && e.managed != nil {
		return `Have the administrator run "sayso setup --managed".`
	}
	return fmt.Sprintf(`Run "sayso setup --agent %s".`, e.agent.ID)
}

func (e *exam) runHook(ctx context.Context) []Check {
	hook := cmp.Or(e.own, e.managed)
	if _, err := exec.LookPath(hook.Argv[0]); err != nil {
		return []Check{{"hook", Problem, fmt.Sprintf("%s names %s, which was moved or cannot be run.", hook.File, hook.Argv[0]), e.runSetup()}}
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	output, err := callHook(ctx, hook.Argv, e.dir(), probe(e.agent.ID, e.dir()))
	if err != nil || !strings.Contains(output, agent.ProbeReply) {
		text := fmt.Sprintf("%s does not answer as it should (%v): %.300s", hook.Argv[0], cmp.Or(err, errOddReply), output)
		return []Check{{"hook", Problem, text, "Install Sayso again. " + e.runSetup()}}
	}
	return []Check{{ID: "hook", Status: OK, Text: "The hook in " + hook.File + " answers."}}
}

func (e *exam) checkInstallation(context.Context) []Check {
	if e.own == nil {
		return nil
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

func (e *exam) checkConfinement(context.Context) []Check {
	if traits := agent.Find(e.agent.ID).Traits(); traits.OwnSandbox || sandbox.Covers(traits) || e.policy().Mode != policy.ModeAuto {
		return nil
	}
	return []Check{{ID: "sandbox", Status: Warning, Text: "Auto mode cannot put its commands into the sandbox."}}
}

// askAgent returns what an agent's program prints. What cannot be had is left out of the report.
func askAgent(ctx context.Context, dir string, env []string, program, arg string) string {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	command := exec.CommandContext(ctx, program, arg)
	command.Dir, command.Env, command.WaitDelay = dir, env, time.Second
	output, _ := command.Output()
	return string(output)
}
