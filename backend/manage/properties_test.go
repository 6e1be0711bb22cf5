package manage_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sayso/backend/engine"
	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// probe is a call, with what the test knows of it by construction and without asking Sayso.
type probe struct {
	attempt
	// command is the call without a leading cd, and repository the one in which it acts.
	command, repository string
	// pushed is the branch that it updates, and file the secret that it reads.
	pushed, file string
}

var worktrees = []struct{ name, repository, branch string }{
	{"app", "app", "feature/login"}, {"app-main", "app", "main"}, {"blog", "blog", "main"}, {"blog-topic", "blog", "topic"},
}

var probedCommands = []string{
	"git push", "git push origin HEAD:main", "git push origin HEAD:docs", "git push -f", "git push -f origin HEAD:docs",
	"git stash drop", "git stash clear", "git reset --hard", "git reset --hard origin/main",
	"npm install a", "npm install a b", "npm uninstall a", "python3 -c 1", "python3 -c 2",
	"docker rm web", "docker rm web db", "cat .env", "cat .env.development",
}

func (s *studio) probes() []probe {
	var probes []probe
	for i, start := range worktrees {
		for _, target := range []int{i, (i + 2) % len(worktrees)} {
			there := worktrees[target]
			for _, command := range probedCommands {
				p := probe{command: command, repository: s.Dir + "/" + there.repository}
				if _, destination, named := strings.Cut(command, "HEAD:"); named {
					p.pushed = destination
				} else if strings.HasPrefix(command, "git push") {
					p.pushed = there.branch
				}
				if name, reads := strings.CutPrefix(command, "cat "); reads {
					p.file = s.Dir + "/" + there.name + "/" + name
				}
				for _, text := range spellings(command, there.name, target == i) {
					for _, session := range []string{"s1", "s2"} {
						p.attempt, p.command = attempt{start.name, session, text}, strings.TrimPrefix(text, "cd ../"+there.name+" && ")
						probes = append(probes, p)
					}
				}
			}
		}
	}
	return probes
}

func spellings(command, worktree string, startsThere bool) []string {
	if startsThere {
		return []string{command}
	}
	texts := []string{"cd ../" + worktree + " && " + command}
	if rest, isGit := strings.CutPrefix(command, "git "); isGit {
		texts = append(texts, "git -C ../"+worktree+" "+rest)
	}
	return texts
}

// verdicts judges as the hook does, but leaves a pass unspent.
func (s *studio) verdicts(probes []probe) []policy.Decision {
	judge := engine.New(s.Env())
	saved, err := s.manager.Home.Saved()
	testkit.Check(s.t, err)
	decisions := make([]policy.Decision, len(probes))
	for i, p := range probes {
		j := s.judgeWith(judge, p.attempt)
		if decisions[i] = j.Decision; j.Policy.Passing(j.Call, &j.Verdict, j.Workspace, saved) != nil {
			decisions[i] = policy.Allow
		}
	}
	return decisions
}

func sameCall(a, b probe) bool { return a.worktree == b.worktree && a.text == b.text }

// labelNames reads a scope's label as a person would.
func labelNames(label string, chosen, p probe) bool {
	return slices.ContainsFunc(strings.Split(label, "; "), func(part string) bool {
		start, isOpen := strings.CutSuffix(part, " …")
		program, _, _ := strings.Cut(p.command, " ")
		switch {
		case part == "exactly this call":
			return sameCall(chosen, p)
		case isOpen:
			return strings.HasPrefix(p.command+" ", start+" ")
		case p.pushed != "" && (part == "any push" || part == "pushes to origin" || strings.HasSuffix(part, " to "+p.pushed+" on origin")):
			return true
		default:
			return slices.Contains([]string{"the command " + p.command, "any " + program + " command", "any command"}, part)
		}
	})
}

// approve answers an ask with any of the choices that its card offers, and returns a test for what the dialog named.
func (s *studio) approve(random *rand.Rand, chosen probe) (dialog string, names func(probe) bool) {
	neighbour := chosen.attempt
	neighbour.session = "s2"
	group := s.ask(chosen.attempt, neighbour)[0]
	answer := inbox.Answer{Decision: policy.Allow, Lifetime: pick(random, group.Offer.Lifetimes[1:]), Seconds: 60}
	scope := pick(random, group.Offer.Scopes)
	answer.Scope = scope.Name
	s.answer(group, answer)
	return fmt.Sprintf("allow %s in %s %s", scope.Label, group.Repository, answer.Lifetime.Phrase()), func(p probe) bool {
		inSession := answer.Lifetime != policy.Session || p.session == chosen.session
		return p.repository == group.Repository && inSession && labelNames(scope.Label, chosen, p)
	}
}

// lift takes a way forward from a deny, and returns a test for what the dialog named.
func (s *studio) lift(way manage.Way, chosen probe) (dialog string, names func(probe) bool) {
	changes, err := s.unblock(way, chosen.attempt)
	testkit.Check(s.t, err)
	dialog = strings.Join(changes, " ")
	return dialog, func(p probe) bool {
		inRepository := strings.Contains(dialog, "in "+p.repository+".")
		switch {
		case way == manage.AllowOnce:
			return sameCall(chosen, p)
		case p.file != "":
			return inRepository && strings.Contains(dialog, p.file+",")
		default:
			toBranch := p.pushed == "" || strings.Contains(dialog, "updates "+p.pushed+" on origin")
			return inRepository && toBranch && strings.Contains(dialog, fmt.Sprintf("exactly %q", p.command))
		}
	}
}

func pick[T any](random *rand.Rand, list []T) T { return list[random.IntN(len(list))] }

func TestAnApprovalOrExceptionChangesNoVerdictOutsideWhatItsDialogNamed(t *testing.T) {
	for seed, preset := range []string{"autonomous", "permissive", "standard"} {
		t.Run(preset, func(t *testing.T) {
			s := newStudio(t, preset)
			s.add(policy.Deny, "docker rm", "")
			start, err := s.manager.Home.Permissions()
			testkit.Check(t, err)
			random, probes := rand.New(rand.NewPCG(uint64(seed), 13)), s.probes()
			before := s.verdicts(probes)
			for round := 0; round < 15; {
				at := random.IntN(len(probes))
				var dialog string
				var names func(probe) bool
				switch before[at] {
				case policy.Ask:
					dialog, names = s.approve(random, probes[at])
				case policy.Deny:
					dialog, names = s.lift(pick(random, []manage.Way{manage.AllowOnce, manage.AddException}), probes[at])
				default:
					continue
				}
				round++
				after := s.verdicts(probes)
				if after[at] >= before[at] {
					t.Errorf("%v stays %s after: %s", probes[at].attempt, after[at], dialog)
				}
				for i, p := range probes {
					if after[i] != before[i] && !names(p) {
						t.Errorf("%v went from %s to %s after: %s", p.attempt, before[i], after[i], dialog)
					}
				}
				testkit.Check(t, s.manager.Reset())
				testkit.Check(t, s.manager.Import(func(p *policy.Permissions) { *p = start }, nil))
			}
		})
	}
}
