package hook

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"sayso/backend/agents/adapters"
	"sayso/backend/agents/agent"
	"sayso/backend/engine"
	"sayso/backend/inbox/checker/task"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/protect/sandbox"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
)

// exitNotStarted is the shell's status for a command that was found but could not run.
const exitNotStarted = 126

const sandboxAdvice = "Sayso runs commands in a sandbox. There they can write only in the project, temp and build caches, " +
	"and cannot read folders such as ~/.ssh or use sudo. If that is what stopped this command and the task needs it, do not work around it: " +
	"run it again with this as its first line, and the person will be asked:\n" + engine.OutsideSandbox

// confine sends a shell command that no person approved through the launcher.
func (in *invocation) confine(result outcome) outcome {
	j := result.judgement
	command, isShell := engine.ShellCommand(j.Call)
	approved := result.by == policy.ByPerson || result.by == policy.BySaved && j.SavedCoversPrograms()
	if j.Policy.Mode != policy.ModeAuto || !isShell || approved || !sandbox.Covers(in.traits) || !sandbox.Status().Available {
		return result
	}
	// The agent then applies its rule to the command as it is, and at least asks the person.
	if keeper, hasRules := adapters.Find(j.Call.Agent).(agent.RuleKeeper); hasRules {
		if rule := keeper.OwnRuleFor(j.Call, command, string(in.env.Home)); rule != "" {
			result.Decision, result.Reason = policy.Ask, "The agent's own rule "+rule+" covers this command."
			return result
		}
	}
	var err error
	if result.Command, err = in.rewrite(j, command); err != nil {
		j.Fail(fmt.Errorf("the sandbox could not be set up: %w", err))
		held := in.hold(j)
		held.undo = result.undo
		return held
	}
	return result
}

func (in *invocation) rewrite(j *engine.Judgement, command string) (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	launch := sandbox.Launch{
		Ticket: sandbox.NewTicket(), Home: string(in.env.Home), StartDir: cmp.Or(j.Call.StartDir, j.Call.Dir),
		TempDir: j.Workspace.TempDirs()[0], AgentDirs: j.Call.AgentDirs,
	}
	// A shell that starts over inside the sandbox has to create the agent's own files in temp.
	if in.traits.FreshShell && !sandbox.TempHoldsHome(j.Workspace) {
		return launch.Rewrite(sandbox.InPlace, program, command)
	}
	return launch.Rewrite(sandbox.InChild, program, command)
}

// explainSandbox tells the model how to ask for what the sandbox may have blocked.
func (in *invocation) explainSandbox() agent.Answer {
	_, isShell := engine.ShellCommand(&in.event.Call)
	if isShell && sandbox.Covers(in.traits) && sandbox.Blocked(in.event.Output) && !engine.AsksToLeaveSandbox(&in.event.Call) &&
		in.inAutoMode() && sandbox.Status().Available {
		return agent.Answer{Context: sandbox.Advice(in.event.Output) + sandboxAdvice}
	}
	return agent.Answer{}
}

// launchSandbox becomes a confined command. It returns only if that cannot be, and then nothing ran.
func launchSandbox(args []string) int {
	launch, argv, err := sandbox.ParseLaunch(args)
	if err == nil {
		home := store.Home(launch.Home)
		c := engine.New(engine.Env{Home: home, TempDir: launch.TempDir}).Context(launch.StartDir, launch.AgentDirs...)
		sandbox.CreateCaches(c.Workspace)
		err = launch.Exec(sandbox.BoundsOf(c.Workspace, c.Policy, privateFiles(home)), argv)
	}
	fmt.Fprintln(os.Stderr, "Sayso could not start its sandbox, so the command did not run:", err)
	return exitNotStarted
}

// privateFiles are those of Sayso's files that a confined command may not read. It
// may read the rules, so that sayso check and the hook of a nested agent work.
func privateFiles(home store.Home) []string {
	files := []string{home.Path("token"), ipc.SocketPath(home), home.Path(snapshot.Folder), home.Path(task.Folder)}
	entries, _ := os.ReadDir(home.Dir())
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "secrets") {
			files = append(files, home.Path(entry.Name()))
		}
	}
	return files
}
