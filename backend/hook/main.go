package hook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/user"
	"path/filepath"
	"strings"

	"sayso/backend/agents/adapters"
	"sayso/backend/agents/agent"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/protect/sandbox"
	"sayso/backend/store"
)

// exitBlocked is the status that every agent takes as a refusal, given text on stderr.
const exitBlocked = 2

const usage = `usage: sayso-hook AGENT [--home DIR]
A coding agent starts this program with a call on its standard input. Run "sayso setup" to install it, or "sayso doctor" to check it.`

// Main answers the event on stdin, and returns the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) > 0 && args[0] == sandbox.Verb {
		return launchSandbox(args[1:])
	}
	if len(args) > 0 && args[0] == workerVerb {
		return runWorker(args[1:])
	}
	if len(args) == 0 && isTerminal(stdin) || len(args) == 1 && strings.HasPrefix(args[0], "-") {
		fmt.Fprintln(stderr, usage)
		return exitBlocked
	}
	o := parseOptions(args)
	o.writeAhead = func(line agent.Reply) {
		// If these fail, so does the reply.
		_, _ = stderr.Write(line.Stderr)
		_, _ = stdout.Write(line.Stdout)
	}
	reply := respond(o, stdin)
	if len(reply.Stderr) > 0 {
		_, _ = stderr.Write(reply.Stderr)
	}
	if len(reply.Stdout) > 0 {
		if _, err := stdout.Write(reply.Stdout); err != nil {
			fmt.Fprintln(stderr, "Sayso could not send its answer:", err)
			return exitBlocked
		}
	}
	return reply.ExitCode
}

func isTerminal(stdin io.Reader) bool {
	file, ok := stdin.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// options are what setup pinned in the hook's command.
type options struct {
	agent      string
	origin     agent.Origin
	keepsRules bool
	writeAhead func(agent.Reply)
}

func parseOptions(args []string) options {
	o := options{origin: agent.Origin{Getenv: os.Getenv, Getwd: os.Getwd, Adapters: adapters.All}}
	o.origin.Home, _ = os.UserHomeDir()
	for i := 0; i < len(args); i++ {
		switch {
		case args[i] == agent.HomeFlag:
			o.origin.Home = ""
			if i++; i < len(args) {
				o.origin.Home = args[i]
			}
		case args[i] == agent.AccountHomeFlag:
			o.origin.Home = ""
			if account, err := user.Current(); err == nil {
				o.origin.Home = account.HomeDir
			}
		case args[i] == agent.KeepsRulesFlag:
			o.keepsRules = true
		case o.agent == "":
			o.agent = args[i]
		default:
			o.origin.Args = append(o.origin.Args, args[i])
		}
	}
	return o
}

func respond(o options, stdin io.Reader) (reply agent.Reply) {
	adapter := adapters.Find(o.agent)
	if o.agent == "" {
		adapter = adapters.ForBareCommand()
	}
	if adapter == nil {
		return misused(fmt.Sprintf("Sayso knows no agent %q.", o.agent))
	}
	in := invocation{env: engine.NewEnv(store.Home(o.origin.Home)), adapter: adapter, traits: adapter.Traits(), origin: o.origin, writeAhead: o.writeAhead}
	in.env.KeepsRules = o.keepsRules
	defer func() {
		if cause := recover(); cause != nil {
			reply = in.fail(adapter, fmt.Errorf("internal error: %v", cause))
		}
	}()
	payload, err := readPayload(stdin)
	if err == nil {
		in.event, err = adapter.Parse(payload, o.origin)
	}
	guest, isGuest := errors.AsType[*agent.GuestError](err)
	switch {
	case isGuest && guest.HasOwnHook:
		return guest.Silence
	case isGuest:
		o.agent = guest.Host
		return respond(o, bytes.NewReader(payload))
	case o.agent == "":
		return misused("Sayso was not told which agent this is. An old Claude Code drops a hook's arguments: update it.")
	case err != nil:
		return in.fail(adapter, err)
	case !filepath.IsAbs(o.origin.Home):
		return in.fail(adapter, errors.New("the home folder is not known"))
	}
	return adapter.Reply(in.event, in.withoutPrompt(in.answer()))
}

func misused(problem string) agent.Reply {
	return agent.Reply{Stderr: []byte(problem + "\n" + usage + "\n"), ExitCode: exitBlocked}
}

// fail names the cause. It stops a call, and holds up no other event.
func (in *invocation) fail(adapter agent.Adapter, cause error) agent.Reply {
	reason := "Sayso could not judge this call: " + cause.Error() + `. If this happens again, the person should run "sayso doctor".`
	if in.event != nil && in.event.Type != agent.ToolCall {
		reply := adapter.Reply(in.event, agent.Answer{})
		reply.Stderr = []byte("Sayso: " + cause.Error() + "\n")
		return reply
	}
	answer := agent.Answer{Decision: policy.Deny, Reason: reason}
	if in.traits.HasPrompt {
		answer.Decision = policy.Ask
	}
	return adapter.Reply(in.event, answer)
}

// withoutPrompt turns an ask that the agent cannot put to the person into a deny that says how to approve.
func (in *invocation) withoutPrompt(answer agent.Answer) agent.Answer {
	if answer.Decision != policy.Ask || in.traits.HasPrompt {
		return answer
	}
	return agent.Answer{Decision: policy.Deny, Reason: "This call needs the person's approval, and Sayso's inbox is not open. " + answer.Reason +
		` Ask the person to open the Sayso app or to run "sayso inbox" in a terminal of their own, then make the same call again. Do not try it in another form.`}
}
