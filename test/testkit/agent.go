package testkit

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
)

// Agent is a process that calls the hook as Claude Code does. Its methods can be called concurrently.
type Agent struct {
	Session string

	machine *Machine
	command *exec.Cmd

	sending sync.Mutex
	orders  *json.Encoder

	mu      sync.Mutex
	running map[int]*Pending
	started int
}

// Pending is a program that an agent has started.
type Pending struct {
	// CallID is the tool_use_id of a call.
	CallID string

	t      testing.TB
	pid    chan int
	done   chan struct{}
	result Result
}

// Reply is what the hook told the agent.
type Reply struct {
	Result
	Decision policy.Decision
	Reason   string
}

// Agent starts a stand-in for an agent, in the repository.
func (m *Machine) Agent(session string) *Agent {
	m.t.Helper()
	a := &Agent{Session: session, machine: m, command: m.Command(Program(m.t, "standin")), running: map[int]*Pending{}}
	orders, err := a.command.StdinPipe()
	Check(m.t, err)
	reports, err := a.command.StdoutPipe()
	Check(m.t, err)
	Check(m.t, a.command.Start())
	a.orders = json.NewEncoder(orders)
	go a.readReports(reports)
	m.t.Cleanup(func() {
		a.mu.Lock()
		left := maps.Clone(a.running)
		a.mu.Unlock()
		for _, pending := range left {
			pending.Kill()
		}
		a.Kill()
	})
	return a
}

func (a *Agent) readReports(reports io.Reader) {
	for decoder := json.NewDecoder(reports); ; {
		var report struct {
			ID, PID int
			Ended   bool
			Result
		}
		if decoder.Decode(&report) != nil {
			return
		}
		a.mu.Lock()
		switch pending := a.running[report.ID]; {
		case pending == nil:
		case report.Ended:
			pending.result = report.Result
			close(pending.done)
			delete(a.running, report.ID)
		default:
			pending.pid <- report.PID
		}
		a.mu.Unlock()
	}
}

// PID is the agent's process.
func (a *Agent) PID() int { return a.command.Process.Pid }

// Kill ends the agent, and leaves its hooks to notice.
func (a *Agent) Kill() {
	a.mu.Lock()
	clear(a.running)
	a.mu.Unlock()
	_ = a.command.Process.Kill() // It may have been ended before.
	_ = a.command.Wait()
}

// Start starts a program as the agent's child.
func (a *Agent) Start(stdin, program string, args ...string) *Pending {
	pending := &Pending{t: a.machine.t, pid: make(chan int, 1), done: make(chan struct{})}
	a.mu.Lock()
	a.started++
	id := a.started
	a.running[id] = pending
	a.mu.Unlock()
	a.sending.Lock()
	defer a.sending.Unlock()
	if err := a.orders.Encode(map[string]any{"ID": id, "Args": append([]string{a.machine.find(program)}, args...), "Stdin": stdin}); err != nil {
		a.machine.t.Error(err)
	}
	return pending
}

// Event starts the hook for an event, such as Stop or SessionEnd, with further fields.
func (a *Agent) Event(name string, fields map[string]any) *Pending {
	payload := map[string]any{"hook_event_name": name, "session_id": a.Session, "cwd": a.machine.Repo, "permission_mode": "default"}
	maps.Copy(payload, fields)
	text, err := json.Marshal(payload)
	if err != nil {
		a.machine.t.Error(err)
	}
	return a.Start(string(text), "sayso-hook", "claude")
}

// Call starts the hook for a call of one of Claude Code's tools.
func (a *Agent) Call(tool string, input map[string]any) *Pending {
	id := fmt.Sprint("toolu_", calls.Add(1))
	pending := a.Event("PreToolUse", map[string]any{"tool_name": tool, "tool_input": input, "tool_use_id": id})
	pending.CallID = id
	return pending
}

var calls atomic.Int64

// Bash starts the hook for a shell command. The command is never run.
func (a *Agent) Bash(command string) *Pending {
	return a.Call("Bash", map[string]any{"command": command})
}

// Fetch starts the hook for a fetch. Nothing is fetched.
func (a *Agent) Fetch(url string) *Pending { return a.Call("WebFetch", map[string]any{"url": url}) }

// Done closes when the program has ended.
func (p *Pending) Done() <-chan struct{} { return p.done }

// Wait returns how the program ended.
func (p *Pending) Wait() Reply {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(Patience):
		p.t.Fatal("gave up waiting for the agent's program to end")
	}
	output := gjson.Get(p.result.Stdout, "hookSpecificOutput")
	reply := Reply{Result: p.result, Reason: output.Get("permissionDecisionReason").String()}
	_ = reply.Decision.UnmarshalText([]byte(output.Get("permissionDecision").String())) // No output is no opinion.
	return reply
}

// Expect waits for the hook, and ends the test unless it gives a decision.
func (p *Pending) Expect(decision policy.Decision) Reply {
	p.t.Helper()
	reply := p.Wait()
	if reply.Decision != decision {
		p.t.Fatalf("the hook said %s, and not %s: %+v", reply.Decision, decision, reply.Result)
	}
	return reply
}

// Kill ends the program with no chance to tidy up.
func (p *Pending) Kill() {
	select {
	case <-p.done:
		return
	default:
	}
	select {
	case pid := <-p.pid:
		p.pid <- pid
		if process, err := os.FindProcess(pid); err == nil {
			_ = process.Kill() // It may have just ended.
		}
	case <-p.done:
	case <-time.After(Patience):
	}
}
