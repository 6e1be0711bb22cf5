package process

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// The fields of /proc/PID/stat, counted from the one after the name.
const (
	stateField   = 0
	parentField  = 1
	sessionField = 3
	startField   = 19
)

// Find returns the running process with a pid.
func Find(pid int) (Process, error) {
	fd, err := syscall.Open("/proc/"+strconv.Itoa(pid)+"/stat", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return Process{}, fmt.Errorf("process %d: %w", pid, err)
	}
	defer syscall.Close(fd)
	var buffer [1024]byte
	size, _ := syscall.Read(fd, buffer[:])
	stat := buffer[:max(size, 0)]
	// The name is in parentheses, and can hold any character itself.
	open, end := bytes.IndexByte(stat, '('), bytes.LastIndexByte(stat, ')')
	fields := strings.Fields(string(stat[end+1:]))
	if open < 0 || end < open || len(fields) <= startField || fields[stateField] == "Z" {
		return Process{}, fmt.Errorf("process %d: %w", pid, os.ErrProcessDone)
	}
	parent, _ := strconv.Atoi(fields[parentField])
	session, _ := strconv.Atoi(fields[sessionField])
	start, err := strconv.ParseUint(fields[startField], 10, 64)
	return Process{ID{pid, start}, parent, string(stat[open+1 : end]), session}, err
}

// program prefers the executable, since a script's title is its own name and not its shell's.
func (p Process) program() string {
	if path, err := os.Readlink("/proc/" + strconv.Itoa(p.PID) + "/exe"); err == nil {
		return strings.TrimSuffix(path, " (deleted)")
	}
	return p.title
}
