package manage

import (
	"cmp"

	"sayso/backend/action"
	"sayso/backend/policy"
)

// Call spells a trial as an agent in the manager's folder would.
func (m Manager) Call(trial Trial) *action.Call {
	return m.call(cmp.Or(trial.Kind, policy.KindBash), trial.Text, m.Dir)
}

var requestOfKind = map[policy.Kind]struct {
	op   action.Op
	tool string
}{
	policy.KindBash:  {action.OpShell, "Bash"},
	policy.KindRead:  {action.OpRead, "Read"},
	policy.KindWrite: {action.OpWrite, "Write"},
	policy.KindEdit:  {action.OpEdit, "Edit"},
	policy.KindFetch: {action.OpFetch, "WebFetch"},
	policy.KindMCP:   {op: action.OpMCP},
	policy.KindOther: {op: action.OpOther},
}

// call spells a request as an agent in dir would.
func (m Manager) call(kind policy.Kind, text, dir string) *action.Call {
	form := requestOfKind[kind]
	request := action.Request{Op: form.op, Target: text}
	if isFileKind(kind) {
		// Emptying a file is judged apart from writing to it.
		request.Target, request.New = m.Home.Expand(text), "text"
	}
	return &action.Call{Tool: cmp.Or(form.tool, text), Dir: dir, StartDir: dir, Requests: []action.Request{request}}
}

func isFileKind(kind policy.Kind) bool {
	return kind == policy.KindRead || kind == policy.KindWrite || kind == policy.KindEdit
}
