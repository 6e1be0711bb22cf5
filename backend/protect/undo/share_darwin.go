package undo

import "golang.org/x/sys/unix"

// linkIfSealed never links, since macOS does not tell who has a file open.
func linkIfSealed(_, _ string) bool { return false }

func clone(from, to string) bool { return unix.Clonefile(from, to, unix.CLONE_NOFOLLOW) == nil }
