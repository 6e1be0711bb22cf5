package gate

import (
	"encoding/json"
	"testing"

	"github.com/tidwall/gjson"
)

func TestSARIFKeepsTextAndNamesLiteral(t *testing.T) {
	r := newRepository(t, files{".sayso/rules/team.md": "---\ndeny_patterns: '[xy]{2}'\n---\n"})
	r.commit(files{"a #1.py": "xy\n"})
	log, err := json.Marshal(r.run().SARIF("1.0.0"))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"message.text": `team: adds a line that matches \[xy\]{{2}}`,
		"locations.0.physicalLocation.artifactLocation.uri": "a%20%231.py",
	} {
		if got := gjson.GetBytes(log, "runs.0.results.0."+path).Str; got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}
