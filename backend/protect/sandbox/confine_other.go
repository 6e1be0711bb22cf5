//go:build !linux && !darwin

package sandbox

import "errors"

// Status says whether this machine can confine commands.
func Status() State { return State{Detail: "There is no sandbox on this system. " + unconfined} }

func confine(Bounds, string, []string) error { return errors.ErrUnsupported }
