package doctor

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// versionBounds holds, by the program's name, the first version that works and the first that no longer does.
var versionBounds = map[string]struct{ from, below, because string }{
	"claude":   {from: "2.1.295", because: "runs a call when its hook fails"},
	"codex":    {from: "0.154.0", because: "does not tell the hook in which folder a command runs"},
	"gemini":   {from: "0.26.0", because: "has its hooks switched off"},
	"opencode": {from: "1.0.0", below: "2.0.0", because: "has another interface for plugins"},
	"copilot":  {from: "1.0.0", because: "has other rules for hooks"},
	"agy":      {from: "1.4.0", because: "may not know the answers that Sayso gives"},
}

var versionPattern = regexp.MustCompile(`\d+\.\d+\.\d+`)

func boundsName(program string) string {
	return strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
}

func versionOf(ctx context.Context, program string) string {
	if _, known := versionBounds[boundsName(program)]; !known {
		return ""
	}
	return versionPattern.FindString(askAgent(ctx, "", nil, program, "--version"))
}

func (e *exam) checkVersion(context.Context) []Check {
	bounds := versionBounds[boundsName(e.agent.Program)]
	text := fmt.Sprintf("Version %s %s.", e.version, bounds.because)
	switch {
	case e.version == "":
		return nil
	case isOlder(e.version, bounds.from):
		return []Check{{"version", Problem, text, "Update it to " + bounds.from + " or later."}}
	case bounds.below != "" && !isOlder(e.version, bounds.below):
		return []Check{{"version", Problem, text, "Use a version before " + bounds.below + "."}}
	default:
		return nil
	}
}

func isOlder(version, than string) bool {
	return slices.CompareFunc(strings.Split(version, "."), strings.Split(than, "."), func(a, b string) int {
		x, _ := strconv.Atoi(a)
		y, _ := strconv.Atoi(b)
		return cmp.Compare(x, y)
	}) < 0
}
