package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"sayso/backend/action"
)

// A pass is a saved action that lets one refused call run, once. It is what "Allow once" on a deny leaves behind.

// PassLife is how long a pass waits for the agent's next try.
const PassLife = 15 * time.Minute

// unpassable are the guards of keys and of home. Like those of Sayso itself, they are too grave to lift with one click.
var unpassable = []string{
	"read-ssh", "read-aws", "read-gnupg", "read-credentials", "print-credentials", "delete-root", "delete-top-level", "delete-home",
}

// callKey covers what a call does and which rules stop it, since the same words do other things on another branch.
func (v *Verdict) callKey(call *action.Call) string {
	hash := sha256.New()
	fmt.Fprintln(hash, exactScope(call).Key, call.StartDir, call.LeavesSandbox)
	for _, finding := range v.Findings {
		if a := finding.Action; a != nil {
			fmt.Fprintln(hash, a.String(), a.Effect, a.Dir, finding.File)
		}
		for _, rule := range finding.Rules {
			if rule.Decision > Allow {
				fmt.Fprintln(hash, rule.ID)
			}
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// NewPass returns the pass for the call that blocks refused, or says why it can have none.
func (p *Policy) NewPass(blocks []Block) (Saved, error) {
	for i := range blocks {
		block := &blocks[i]
		if err := p.CheckLift(block); err != nil {
			return Saved{}, err
		}
		if slices.Contains(unpassable, block.Rule) || strings.HasPrefix(block.Rule, saysoGuardPrefix) {
			return Saved{}, errors.New("the guards of Sayso, your keys and your home cannot be passed once")
		}
	}
	first := blocks[0]
	label := "one try of a refused call"
	if first.Match != "" {
		label += ": " + first.Match
	}
	return Saved{
		ID: shortID("s", string(Once), first.Call), Decision: Allow, Kind: first.Kind, Scope: Scope{ScopeExact, first.Call, label},
		Repository: first.Repository, Lifetime: Once, Created: p.Now, Expires: p.Now.Add(PassLife),
	}, nil
}

// IsPass reports whether the saved action is a pass.
func (s *Saved) IsPass() bool { return s.Lifetime == Once }

func findPass(saved []Saved, callKey string, now time.Time) *Saved {
	for i := range saved {
		s := &saved[i]
		// A pass from the future means that the clock was set back, and its age is unknown.
		if age := now.Sub(s.Created); s.IsPass() && s.Scope.Key == callKey && age > -time.Minute && age < PassLife {
			return s
		}
	}
	return nil
}

// Passing returns the pass that lets a refused call run under the rules as they are now, or nil.
func (p *Policy) Passing(call *action.Call, verdict *Verdict, facts Facts, saved []Saved) *Saved {
	anyPass := slices.ContainsFunc(saved, func(s Saved) bool { return s.IsPass() })
	if verdict.Decision != Deny || !anyPass || slices.ContainsFunc(verdict.Findings, func(f Finding) bool { return f.Failed }) {
		return nil
	}
	blocks := verdict.Blocks(call, facts)
	if _, err := p.NewPass(blocks); err != nil {
		return nil
	}
	return findPass(saved, blocks[0].Call, p.Now)
}

// Pass turns the verdict into an allow by the pass that Passing returned.
func (v *Verdict) Pass(pass *Saved) {
	for i := range v.Findings {
		if finding := &v.Findings[i]; finding.Decision != Allow {
			finding.Decision, finding.Saved, finding.Reason = Allow, pass, "the person allowed it once"
		}
	}
	v.combine()
}
