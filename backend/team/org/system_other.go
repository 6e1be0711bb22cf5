//go:build !windows

package org

// SystemFile is where an administrator puts a policy for everyone on the machine.
const SystemFile = "/etc/sayso/policy.json"
