//go:build !windows

package policy

const systemFolder = "/etc/sayso"
