package doctor

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// checkGuards names each guard that holds only in one repository or until some time, which an edit may have done unnoticed.
func checkGuards(_ context.Context, d Doctor) []Check {
	permissions, _ := d.Machine.Home.Permissions() // checkPolicy names a damaged file.
	var checks []Check
	for _, guard := range permissions.NarrowedGuards() {
		var gaps []string
		if guard.Repository != "" {
			gaps = append(gaps, "in every repository but "+guard.Repository)
		}
		if !guard.Expires.IsZero() {
			gaps = append(gaps, "from "+guard.Expires.Local().Format(time.DateTime)+" on")
		}
		checks = append(checks, Check{
			ID: "narrowed-" + guard.ID, Status: Warning,
			Text: fmt.Sprintf("The guard %s is off %s.", guard.ID, strings.Join(gaps, ", and ")),
			Fix: fmt.Sprintf(`Run "sayso permissions restore %s". For an exception in one repository, `+
				`then run "sayso permissions edit %[1]s --except MATCH --repository DIR".`, guard.ID),
		})
	}
	return checks
}
