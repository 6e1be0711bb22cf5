package wire

import (
	"errors"
	"strings"

	"sayso/backend/action"
)

// DescribePatch describes a patch in the format of OpenAI's models, file by file.
func DescribePatch(call *action.Call, patch string) error {
	if call.Requests = PatchRequests(".", patch); call.Requests == nil {
		return errors.New(`the patch names no file in a line such as "*** Update File: PATH"`)
	}
	return nil
}

// PatchRequests takes an indented header for one too, as Codex does.
func PatchRequests(dir, patch string) []action.Request {
	var requests []action.Request
	var removed, added strings.Builder
	finish := func() {
		if last := len(requests) - 1; last >= 0 {
			requests[last].Old, requests[last].New = removed.String(), added.String()
		}
		removed.Reset()
		added.Reset()
	}
	for line := range strings.Lines(patch) {
		header, file, _ := strings.Cut(strings.TrimSpace(line), ":")
		op := headerOp(header)
		switch {
		case op != "":
			finish()
			if header == moveHeader && len(requests) > 0 {
				requests[len(requests)-1].Op = action.OpDelete
			}
			requests = append(requests, action.Request{Op: op, Target: Under(dir, strings.TrimSpace(file))})
		case line[0] == '+':
			added.WriteString(line[1:])
		case line[0] == '-':
			removed.WriteString(line[1:])
		}
	}
	finish()
	return requests
}

const moveHeader = "*** Move to"

func headerOp(header string) action.Op {
	switch header {
	case "*** Add File", moveHeader:
		return action.OpWrite
	case "*** Update File":
		return action.OpEdit
	case "*** Delete File":
		return action.OpDelete
	default:
		return ""
	}
}
