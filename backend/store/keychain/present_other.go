//go:build !linux

package keychain

func present() bool { return true }
