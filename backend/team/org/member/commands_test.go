package member_test

import (
	"encoding/json"
	"slices"
	"testing"

	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/backend/team/org"
)

// documentedBlock is the example in docs/organizations.md.
func documentedBlock(p *org.Policy) {
	json.Unmarshal([]byte(`{"allow": true, "kinds": ["bash", "fetch"], "max_minutes": 30, "allow_persistent": true,
		"lifetimes": ["session", "time", "forever"], "scopes": ["branch", "remote"], "deny": ["bash prefix terraform apply"]}`), p.Grants)
}

func TestDocumentedBlockBoundsAnAllowOfAPush(t *testing.T) {
	o := newOrganization(t, documentedBlock)
	m := o.join("ada")
	m.SetRules("autonomous")
	m.Commit("change.txt", "change")
	daemon, agent := m.StartDaemon(), m.Agent("session")
	push := agent.Bash("git push origin main")
	group := m.WaitForAsks(1).Groups[0]
	var scopes []policy.ScopeName
	for _, scope := range group.Offer.Scopes {
		scopes = append(scopes, scope.Name)
	}
	if !slices.Equal(scopes, []policy.ScopeName{policy.ScopeBranch, policy.ScopeRemote}) || group.Offer.MaxMinutes != 30 {
		t.Errorf("the inbox offers %+v", group.Offer)
	}
	m.Answer(inbox.Answer{IDs: []string{group.ID}, Decision: policy.Allow, Lifetime: policy.Forever, Scope: policy.ScopeRemote})
	push.Expect(policy.Allow)
	daemon.Stop()
	agent.Bash("git push origin main").Expect(policy.Allow)

	o.publish(func(p *org.Policy) { p.Grants.Scopes = []policy.ScopeName{policy.ScopeBranch} })
	m.Sayso("org", "refresh")
	agent.Bash("git push origin main").Expect(policy.Ask)
}

func TestDocumentedDenyAndTheGuardsHoldInEveryMode(t *testing.T) {
	m := newOrganization(t, documentedBlock).join("ada")
	m.SetRules("autonomous", policy.Rule{Kind: policy.KindBash, MatchType: policy.Prefix, Match: "terraform", Decision: policy.Allow})
	agent := m.Agent("session")
	for _, mode := range policy.Modes {
		m.Write(m.Home.Path("config.toml"), `approvals = "`+string(mode)+`"`)
		for _, command := range []string{
			"terraform apply", "sudo sh -c 'terraform -chdir=infra apply -auto-approve'",
			"sayso org leave", "rm ~/.sayso/organization.json", "rm -rf ~/.sayso", "mv ~/.sayso ~/elsewhere",
		} {
			if reply := agent.Bash(command).Wait(); reply.Decision != policy.Deny {
				t.Errorf("in %s, %s got %s", mode, command, reply.Decision)
			}
		}
		agent.Bash("terraform $(cat verb.txt)").Expect(policy.Ask)
		if reply := agent.Bash("terraform plan").Wait(); reply.Decision > policy.Allow {
			t.Errorf("in %s, a plan got %+v", mode, reply)
		}
	}
}
