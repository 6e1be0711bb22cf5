//go:build unix

// Relay becomes the program that its arguments name. It is the least that any launcher in Go can cost.
package main

import (
	"os"
	"syscall"
)

func main() { panic(syscall.Exec(os.Args[1], os.Args[1:], os.Environ())) }
