package member

import (
	"cmp"
	"time"

	"sayso/backend/team/org"
)

const (
	defaultInterval = 5 * time.Minute
	// retryInterval is short, since no saved allow applies until a refresh succeeds.
	retryInterval = 30 * time.Second
)

// Interval is the time between two refreshes, or zero for a person who has joined nothing.
func Interval(binding org.Binding) time.Duration {
	for _, source := range binding {
		if source.Membership == nil {
			continue
		}
		interval := cmp.Or(time.Duration(source.Policy.RefreshSeconds)*time.Second, defaultInterval)
		if source.Problem != nil {
			return min(interval, retryInterval)
		}
		return interval
	}
	return 0
}
