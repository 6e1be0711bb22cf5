package sandbox_test

import (
	"strings"
	"testing"

	"sayso/backend/protect/sandbox"
)

func TestANestedSeatbeltGetsItsOwnAdvice(t *testing.T) {
	const output = "error: 'app': Invalid manifest\nsandbox-exec: sandbox_apply: Operation not permitted"
	if !sandbox.Blocked(output) || !strings.Contains(sandbox.Advice(output), "--disable-sandbox") || sandbox.Advice("Permission denied") != "" {
		t.Errorf("got %q", sandbox.Advice(output))
	}
}
