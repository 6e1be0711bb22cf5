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

	"sayso/backend/agents/kit"
)

var versionPattern = regexp.MustCompile(`\d+\.\d+\.\d+`)

// askVersion starts only the agent's first program, since another may be an editor that would open a window.
func (e *exam) askVersion(ctx context.Context) string {
	program := e.agent.Program
	name := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
	if e.descriptor.Checkup.Versions.From == "" || name != e.descriptor.Programs[0] {
		return ""
	}
	return versionPattern.FindString(kit.Output(ctx, "", nil, program, "--version"))
}

func (e *exam) checkVersion(context.Context) []Check {
	bounds := e.descriptor.Checkup.Versions
	text := fmt.Sprintf("Version %s %s.", e.version, bounds.Because)
	switch {
	case e.version == "":
		return nil
	case isOlder(e.version, bounds.From):
		return []Check{{"version", Problem, text, "Update it to " + bounds.From + " or later."}}
	case bounds.Below != "" && !isOlder(e.version, bounds.Below):
		return []Check{{"version", Problem, text, "Use a version before " + bounds.Below + "."}}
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
