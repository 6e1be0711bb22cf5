package manage

import (
	"fmt"
	"strings"
	"time"

	"github.com/xhit/go-str2duration/v2"
)

// ParseDuration reads a positive length of time, as in "30m", "2h" or "7d".
func ParseDuration(text string) (time.Duration, error) {
	duration, err := str2duration.ParseDuration(strings.ToLower(strings.TrimSpace(text)))
	if err != nil || duration <= 0 {
		return 0, fmt.Errorf("%q is no length of time: write it as 30m, 2h or 7d", text)
	}
	return duration, nil
}
