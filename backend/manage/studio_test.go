package manage_test

import (
	"fmt"
	"testing"
	"time"

	"sayso/backend/engine"
	"sayso/backend/inbox"
	"sayso/backend/inbox/ipc"
	"sayso/backend/internal/process"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/test/testkit"
	"sayso/test/testkit/fixture"
)

// studio is a home with two repositories, app and blog, each with a worktree on main and one on another branch.
// Its calls are judged in this process, and never run.
type studio struct {
	*fixture.Home
	t       *testing.T
	manager manage.Manager
	inbox   *inbox.Inbox
	asked   int
}

func newStudio(t *testing.T, preset string) *studio {
	t.Parallel()
	home := fixture.New(t)
	home.Run(`git config push.default current
		git init -q -b main ../blog && cd ../blog && git commit -q --allow-empty -m First
		git config push.default current && git remote add origin https://git.example.com/dev/blog.git
		git worktree add -q -b topic ../blog-topic && echo KEY=1 | tee .env .env.development ../app/.env.development`)
	s := &studio{Home: home, t: t, manager: manage.Manager{Home: store.Home(home.Dir), Dir: home.App}, inbox: inbox.New(store.Home(home.Dir))}
	testkit.Check(t, s.manager.SetPreset(preset))
	return s
}

// attempt is a call of a session that was started in a worktree.
type attempt struct{ worktree, session, text string }

func in(worktree, text string) attempt { return attempt{worktree, "s1", text} }

func (s *studio) judgeWith(judge *engine.Engine, a attempt) *engine.Judgement {
	call := s.Call(a.text)
	call.Dir, call.StartDir, call.Session = s.Dir+"/"+a.worktree, s.Dir+"/"+a.worktree, a.session
	return judge.Judge(call)
}

func (s *studio) judge(a attempt) *engine.Judgement { return s.judgeWith(engine.New(s.Env()), a) }

func (s *studio) expect(want policy.Decision, attempts ...attempt) {
	s.t.Helper()
	for _, a := range attempts {
		if j := s.judge(a); j.Decision != want {
			s.t.Errorf("%v: got %s, want %s. %s", a, j.Decision, want, j.Reason())
		}
	}
}

// ask puts calls before the person, and returns the groups that they form.
func (s *studio) ask(attempts ...attempt) []inbox.Group {
	s.t.Helper()
	for _, a := range attempts {
		j := s.judge(a)
		s.asked++
		ask := &ipc.Ask{ID: fmt.Sprint(s.asked), Call: *j.Call, Env: j.Env, Repository: j.Workspace.Repository(), Branch: j.Branch(), Needs: j.Needs()}
		_, err := s.inbox.Add(ask, process.ID{})
		testkit.Check(s.t, err)
		s.inbox.Show(ask.ID, nil, time.Time{})
	}
	return s.inbox.Feed().Next().Groups
}

func (s *studio) answer(group inbox.Group, answer inbox.Answer) inbox.Result {
	s.t.Helper()
	answer.IDs = []string{group.ID}
	result, err := s.inbox.Answer(answer)
	testkit.Check(s.t, err)
	return result
}

func (s *studio) unblock(way manage.Way, a attempt) ([]string, error) {
	j := s.judge(a)
	return s.manager.Unblock(way, j.Workspace.Repository(), j.Blocks())
}

func (s *studio) mustUnblock(way manage.Way, a attempt) {
	s.t.Helper()
	_, err := s.unblock(way, a)
	testkit.Check(s.t, err)
}

func (s *studio) add(decision policy.Decision, prefix, repository string) {
	s.t.Helper()
	_, err := s.manager.Add(policy.Rule{Kind: policy.KindBash, MatchType: policy.Prefix, Match: prefix, Decision: decision, Repository: repository})
	testkit.Check(s.t, err)
}

var (
	allowAlways = inbox.Answer{Decision: policy.Allow, Lifetime: policy.Forever}
	denyAlways  = inbox.Answer{Decision: policy.Deny, Lifetime: policy.Forever}
)
