//go:build agents

package agents

import (
	"testing"

	"sayso/test/desktop"
)

func TestAPushToMainWaitsForAClickInTheWindow(t *testing.T) {
	s := New(t, Claude).Setup()
	d := desktop.New(t, s.Machine).WithBus().WithKeyring().StartApp()
	s.Commit("feature.txt", "new\n")
	run := s.Start(s.Shell("touch allowed"), s.Shell("git push --force origin main"), s.Shell("git push origin main"))

	run.Held(2)
	allow := d.AwaitCard(true)
	if arrived(s, "main") {
		t.Fatal("the commit arrived before it was allowed")
	}
	d.Insist(func() { d.Click(allow) })
	run.Wait()

	expectFile(t, s, "allowed", true)
	run.ExpectTold(1, "force push can destroy commits")
	if !arrived(s, "main") {
		t.Error("the allowed push did not arrive")
	}
}
