package manage

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/xhit/go-str2duration/v2"

	"sayso/backend/policy"
)

// ParseDuration reads a positive length of time, as in "30m", "2h" or "7d".
func ParseDuration(text string) (time.Duration, error) {
	duration, err := str2duration.ParseDuration(tidy(text))
	if err != nil || duration < time.Second {
		return 0, fmt.Errorf("%q is no length of time: write it as 30m, 2h or 7d", text)
	}
	return duration, nil
}

// ParseLifetime reads "once", "session", "always" or a length of time.
func ParseLifetime(text string) (policy.Lifetime, time.Duration, error) {
	switch lifetime := policy.Lifetime(tidy(text)); lifetime {
	case policy.Once, policy.Session, policy.Forever:
		return lifetime, 0, nil
	case "always":
		return policy.Forever, 0, nil
	default:
		duration, err := ParseDuration(text)
		if err != nil {
			return "", 0, fmt.Errorf("%q is no lifetime: use once, session, always, or a time such as 30m, 2h or 7d", text)
		}
		return policy.Timed, duration, nil
	}
}

// FormatDuration spells a length of time roughly, as ParseDuration reads it.
func FormatDuration(duration time.Duration) string {
	unit := time.Second
	switch {
	case duration >= 24*time.Hour:
		unit = time.Hour
	case duration >= time.Minute:
		unit = time.Minute
	}
	return str2duration.String(max(duration, 0).Round(unit))
}

func parseKind(text policy.Kind) (policy.Kind, error) {
	if kind := tidy(text); slices.Contains(policy.Kinds, kind) {
		return kind, nil
	}
	return "", fmt.Errorf("%q is no kind: use %s", text, alternativesText(policy.Kinds))
}

func tidy[T ~string](text T) T { return T(strings.ToLower(strings.TrimSpace(string(text)))) }

// alternativesText spells a choice, as in "allow, ask or deny".
func alternativesText[T ~string](names []T) string {
	var text strings.Builder
	for i, name := range names {
		switch {
		case i == 0:
		case i == len(names)-1:
			text.WriteString(" or ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(string(name))
	}
	return text.String()
}
