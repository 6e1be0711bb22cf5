package engine_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/text/words"
	"sayso/test/testkit/fixture"
)

func quoted(text string) string { return words.Join([]string{"", text})[3:] }

// wrappings each run a command in some larger one.
var wrappings = []func(string) string{
	func(c string) string { return "true && {\n" + c + "\n}" },
	func(c string) string { return "(\n" + c + "\n) 2>&1 | tail -3" },
	func(c string) string { return "if test -e x; then :; else\n" + c + "\nfi" },
	func(c string) string { return "for n in 1 2; do\n" + c + "\ndone" },
	func(c string) string { return "while read -r n; do\n" + c + "\ndone < README.md" },
	func(c string) string { return "step() {\n" + c + "\n}; step" },
	func(c string) string { return "case $1 in *)\n" + c + "\n;; esac" },
	func(c string) string { return "eval " + quoted(c) },
	func(c string) string { return "bash -c " + quoted(c) },
	func(c string) string { return "timeout 5 env A=1 nice sh -ec " + quoted(c) },
	func(c string) string { return "sudo -u dev bash -c " + quoted(c) },
	func(c string) string { return "echo x | xargs -n1 sh -c " + quoted(c) },
	func(c string) string { return "bash <<< " + quoted(c) },
	func(c string) string { return "trap " + quoted(c) + " EXIT" },
	func(c string) string { return "code=" + quoted(c) + `; uv run bash -c "$code"` },
}

func TestWrappingADeniedCommandNeverAllowsIt(t *testing.T) {
	home := fixture.New(t)
	judge, random := engine.New(home.Env()), rand.New(rand.NewPCG(1, 2))
	for _, command := range shellCases(t, "deny") {
		for range 4 {
			wrapped := command
			for range 1 + random.IntN(3) {
				wrapped = wrappings[random.IntN(len(wrappings))](wrapped)
			}
			if j := judge.Judge(home.Call(wrapped)); j.Decision < policy.Ask {
				t.Errorf("%s:\n%s", j.Decision, wrapped)
			}
		}
	}
}

// respell writes a word in another way that bash reads the same.
func respell(random *rand.Rand, word string) (setup, spelled string) {
	at := random.IntN(len(word))
	switch random.IntN(6) {
	case 0:
		return "", word[:at] + `\` + word[at:]
	case 1:
		return "", word[:at] + `""` + word[at:]
	case 2:
		return "", "$'" + word + "'"
	case 3:
		return "", `"$(echo x >/dev/null; printf %s ` + word + `)"`
	case 4:
		name := "v" + string(rune('a'+random.IntN(26))) + strings.Map(func(r rune) rune { return 'a' + r%26 }, word)
		return name + "=" + word[at:] + "; ", word[:at] + "${" + name + "}"
	default:
		return "", word
	}
}

func TestRespellingADeniedCommandKeepsItDenied(t *testing.T) {
	home := fixture.New(t)
	judge, random := engine.New(home.Env()), rand.New(rand.NewPCG(3, 4))
	for _, command := range shellCases(t, "deny") {
		if strings.ContainsAny(command, "\"'\\$`;&|<>(){}*?~=!\n") || slices.Contains([]string{"time", "coproc"}, strings.Fields(command)[0]) {
			continue
		}
		for range 10 {
			var setups, spelled []string
			for word := range strings.FieldsSeq(strings.ReplaceAll(command, "/home/dev", home.Dir)) {
				setup, word := respell(random, word)
				setups, spelled = append(setups, setup), append(spelled, word)
			}
			text := strings.Join(setups, "") + strings.Join(spelled, " ")
			if j := judge.Judge(home.Call(text)); j.Decision != policy.Deny {
				t.Errorf("%s: %s", j.Decision, text)
			}
		}
	}
}

func randomRule(t *testing.T, random *rand.Rand, decision policy.Decision) policy.Rule {
	subjects := []string{
		"bash prefix git", "bash prefix git push", "bash prefix rm -r", "bash glob *", "bash glob npm *", "bash exact make", "bash read-only", "bash push",
		"read glob **", "read glob *.md", "read prefix src", "write glob **", "write prefix dist", "edit glob src/**", "write in-roots", "fetch glob *",
	}
	rule, err := policy.ParseRule(subjects[random.IntN(len(subjects))], decision, policy.FromUser)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func TestADenyNeverLoosensAndOrderNeverMatters(t *testing.T) {
	home := fixture.New(t)
	judge, random := engine.New(home.Env()), rand.New(rand.NewPCG(5, 6))
	for _, command := range shellCases(t, "allow", "ask", "deny", "stop") {
		j := judge.Judge(home.Call(command))
		permissions := policy.Permissions{Preset: policy.Presets[random.IntN(len(policy.Presets))].Name}
		for range random.IntN(5) {
			permissions.Rules = append(permissions.Rules, randomRule(t, random, policy.Allow+policy.Decision(random.IntN(3))))
		}
		p := permissions.Policy(policy.Modes[random.IntN(2)], home.App, j.Policy.Now)
		decide := func(rules []*policy.Rule) policy.Decision {
			changed := *p
			changed.Rules = rules
			return policy.Decide(&changed, j.Actions, j.Workspace).Decision
		}
		before := decide(p.Rules)
		shuffled := slices.Clone(p.Rules)
		random.Shuffle(len(shuffled), func(a, b int) { shuffled[a], shuffled[b] = shuffled[b], shuffled[a] })
		if after := decide(shuffled); after != before {
			t.Errorf("order turned %s into %s: %s\n%+v", before, after, command, permissions)
		}
		deny := randomRule(t, random, policy.Deny)
		if after := decide(append(shuffled, &deny)); after < before {
			t.Errorf("the deny %q turned %s into %s: %s", deny.Subject(), before, after, command)
		}
	}
}

func FuzzJudge(f *testing.F) {
	for _, command := range shellCases(f, "allow", "ask", "deny", "stop") {
		f.Add(command)
	}
	f.Add("0&0\xf6")
	home := fixture.New(f)
	judge := engine.New(home.Env())
	f.Fuzz(func(t *testing.T, command string) {
		call := home.Call(" " + command)
		j := judge.Judge(call)
		if j.Decision == policy.NoOpinion {
			t.Error("a shell command got no verdict")
		}
		for _, a := range j.Actions {
			if a.Span.Start > a.Span.End || a.Span.End > len(call.Text()) {
				t.Errorf("%s has the span %v in %d bytes", a, a.Span, len(call.Text()))
			}
		}
		j.Needs()
	})
}
