// Command standin plays an agent's process in tests. It starts the programs that
// it is told to, so that they descend from it and the test itself does not.
package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"sync"
)

// order is one line of the input.
type order struct {
	ID    int
	Args  []string
	Stdin string
}

// report is one line of the output. An order gets one when it starts, and one when it has Ended.
type report struct {
	ID, PID        int
	Ended          bool
	Stdout, Stderr string
	ExitCode       int
}

func main() {
	var mu sync.Mutex
	reports := json.NewEncoder(os.Stdout)
	send := func(r report) {
		mu.Lock()
		defer mu.Unlock()
		_ = reports.Encode(r) // The test has gone.
	}
	for orders := json.NewDecoder(os.Stdin); ; {
		var next order
		if orders.Decode(&next) != nil {
			return
		}
		go run(next, send)
	}
}

func run(o order, send func(report)) {
	var stdout, stderr strings.Builder
	command := exec.Command(o.Args[0], o.Args[1:]...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(o.Stdin), &stdout, &stderr
	if err := command.Start(); err != nil {
		send(report{ID: o.ID, Ended: true, Stderr: err.Error(), ExitCode: -1})
		return
	}
	send(report{ID: o.ID, PID: command.Process.Pid})
	_ = command.Wait() // The exit code tells.
	send(report{ID: o.ID, Ended: true, Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: command.ProcessState.ExitCode()})
}
