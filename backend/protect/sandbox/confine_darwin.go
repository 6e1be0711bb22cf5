package sandbox

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
)

const seatbelt = "/usr/bin/sandbox-exec"

// Status says whether this machine can confine commands.
func Status() State {
	if _, err := os.Stat(seatbelt); err != nil {
		return State{Detail: "There is no sandbox: " + seatbelt + " is missing. " + unconfined}
	}
	return State{true, "Seatbelt", confined}
}

func confine(b Bounds, program string, argv []string) error {
	// Seatbelt does not nest, so inside Claude Code's own sandbox, that one holds.
	if os.Getenv("SANDBOX_RUNTIME") != "" && exec.Command(seatbelt, "-p", "(version 1) (allow default)", "/usr/bin/true").Run() != nil {
		return syscall.Exec(program, argv, os.Environ())
	}
	return syscall.Exec(seatbelt, slices.Concat([]string{seatbelt}, b.SeatbeltArgs(), []string{"--", program}, argv[1:]), os.Environ())
}
