package engine

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis"
	"sayso/backend/analysis/workspace"
	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

// Judgement is the verdict about a call, with all that it rests on.
type Judgement struct {
	policy.Verdict
	*Context
	Call    *action.Call
	Env     Env
	Actions []*action.Action
}

// Asker is where the call comes from.
func (j *Judgement) Asker() policy.Asker {
	return policy.Asker{Repository: j.Workspace.Repository(), Session: j.Call.Session}
}

// Branch is the branch that is checked out where the first part that asks lands, or "".
func (j *Judgement) Branch() string {
	if repo := j.checkout(); repo != nil {
		return repo.Branch()
	}
	return ""
}

// Worktree is the worktree that has that branch, or "".
func (j *Judgement) Worktree() string {
	if repo := j.checkout(); repo != nil {
		return repo.Worktree
	}
	return ""
}

func (j *Judgement) checkout() *workspace.Repo {
	repo := j.Workspace.Repo()
	if i := slices.IndexFunc(j.Findings, func(f policy.Finding) bool { return f.Decision == policy.Ask && f.Action != nil }); i >= 0 {
		a := j.Findings[i].Action
		place := cmp.Or(a.WorkDir, a.Dir, a.Path)
		if place != "" && action.Known(place) {
			if there := j.Workspace.RepoAt(j.Workspace.Resolve(place)); there != nil || policy.Landing(a, j.Workspace) != j.Workspace.Repository() {
				repo = there
			}
		}
	}
	return repo
}

// Needs describes the parts of the call that wait for an answer.
func (j *Judgement) Needs() []policy.Need {
	return policy.Distinct(j.Policy.Needs(j.Call, &j.Verdict, j.Workspace))
}

// Consequences says what the call would cost, as in "pushes 3 commits to main on
// origin". Stakes changes when the commits, scripts or files at risk do. It may
// start git and walk folders, so it is for calls that a person will look at.
func (j *Judgement) Consequences() (texts []string, stakes string) {
	hash, secrets := sha256.New(), j.Secrets(j.Call)
	for _, consequence := range analysis.Consequences(j.Actions, j.Workspace) {
		texts = append(texts, secrets.Text(consequence.Text))
		_, _ = hash.Write([]byte(consequence.Text + "\x00" + consequence.Stakes + "\x00"))
	}
	return texts, hex.EncodeToString(hash.Sum(nil)[:16])
}

// RuleIDs lists the rules that gave the decision.
func (j *Judgement) RuleIDs() []string {
	var ids []string
	for _, finding := range j.Findings {
		for _, rule := range finding.Rules {
			if finding.Decision == j.Decision && !slices.Contains(ids, rule.ID) {
				ids = append(ids, rule.ID)
			}
		}
	}
	return ids
}

const (
	maxReasons = 3
	maxSubject = 200
)

// Reason says why the call was refused or asks. It is empty for other decisions.
func (j *Judgement) Reason() string {
	if j.Decision < policy.Ask {
		return ""
	}
	var sentences, reasons []string
	secrets := j.Secrets(j.Call)
	for _, finding := range j.Findings {
		// An error is always named, so that it gets mended.
		deciding := finding.Decision == j.Decision && len(reasons) < maxReasons
		if (deciding || finding.Failed) && !slices.Contains(reasons, finding.Reason) {
			reasons = append(reasons, finding.Reason)
			sentences = append(sentences, sentence(finding, secrets))
		}
	}
	return strings.Join(sentences, " ")
}

func sentence(finding policy.Finding, secrets *mask.Secrets) string {
	reason := strings.TrimSuffix(secrets.Text(finding.Reason), ".") + "."
	a := finding.Action
	if a == nil || finding.Failed {
		return "The call cannot run as it is: " + reason
	}
	// More is masked than is kept, so that the cut cannot leave the start of a secret unseen.
	what := display.Cut(secrets.Text(display.Cut(cmp.Or(a.Effect, a.String()), 2*maxSubject)), maxSubject)
	if a.Via != "" {
		what += " (in " + secrets.Text(a.Via) + ")"
	}
	return "It " + what + ": " + reason
}

// Refusal tells the model that a deny is a decision, why, and what to do instead.
func (j *Judgement) Refusal() string {
	// A rule's own advice is another form of the call, so it cannot follow a ban on those.
	ban, instead := "do not retry it in another form", "Find another way to do the task, or ask the person."
	for _, finding := range j.Deciding() {
		if finding.Instead != "" {
			ban, instead = "do not try to get around it", finding.Instead+j.keysOf(finding)
			break
		}
	}
	return "Sayso refused this call. That is a decision and not a fault, so " + ban + ". " + j.Reason() + " " + instead
}
