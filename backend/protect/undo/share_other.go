//go:build !linux && !darwin

package undo

func linkIfSealed(_, _ string) bool { return false }

func clone(_, _ string) bool { return false }
