package tasks

import (
	"fmt"
	"strings"
	"testing"
)

func TestALargeMakefileIsFollowedToItsEnd(t *testing.T) {
	var chain, includes strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&chain, "t%d: t%d\n", i, i+1)
		fmt.Fprintf(&includes, "include %d.mk\n", i)
	}
	read := func(name string) string {
		if name == "1999.mk" {
			return "include 1999.mk\nall:\n\tgit push -f"
		}
		return ""
	}
	for name, text := range map[string]string{
		"many targets":  chain.String() + "t2000:\n\tgit push -f",
		"many includes": includes.String(),
		"a long line":   "A = " + strings.Repeat("a.o ", 20_000) + "\nall:\n\tls $(A) $(A); git push -f",
	} {
		recipes := Make(text, nil, nil, "/app", read, func(int) bool { return true })
		if len(recipes) != 1 || !strings.HasSuffix(recipes[0].Text, "git push -f") {
			t.Errorf("%s: the push is not among the %d recipes", name, len(recipes))
		}
	}
}
