//go:build !unix

package undo

import "io/fs"

func owner(fs.FileInfo) (user, group int) { return -1, -1 }
