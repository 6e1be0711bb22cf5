package member_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/backend/team/org"
	"sayso/test/testkit"
)

func TestTheDaemonMirrorsTheOrganizationsDenies(t *testing.T) {
	o := newOrganization(t, func(*org.Policy) {})
	m := o.join("ada")
	m.Sayso("setup", "--yes", "--agent", "antigravity")
	o.publish(func(p *org.Policy) { p.Grants.Deny = []string{"bash prefix terraform destroy"} })
	m.StartDaemon()
	testkit.Eventually(t, "the deny is in Antigravity's settings", func() bool {
		settings, _ := os.ReadFile(filepath.Join(string(m.Home), ".gemini", "antigravity-cli", "settings.json"))
		return strings.Contains(string(settings), "command(terraform destroy)")
	})
}
