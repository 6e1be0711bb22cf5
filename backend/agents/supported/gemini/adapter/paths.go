package adapter

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/action"
	"sayso/backend/agents/kit/wire"
)

// resolvePaths turns the paths that the model wrote into those that Gemini CLI will open, which it works out after the hook.
func resolvePaths(call *action.Call, raw string) {
	call.Dir = filepath.Clean(call.Dir)
	searchesWorkspace := false
	for i := range call.Requests {
		request := &call.Requests[i]
		switch request.Op {
		case action.OpRead, action.OpWrite, action.OpEdit:
			path := withoutMention(call.Dir, strings.ReplaceAll(request.Target, "\x00", ""))
			// An edit of a missing file goes to any file in the workspace whose path ends the same.
			searchesWorkspace = request.Old != "" && !filepath.IsAbs(path) && !exists(absolute(call.Dir, path)) && exists(call.Dir)
			request.Target = decoded(call.Dir, path)
		case action.OpList, action.OpSearch:
			request.Target = decoded(call.Dir, request.Target)
		default:
		}
	}
	if searchesWorkspace {
		wire.MarkNotUnderstood(call, raw)
	}
}

// withoutMention drops the @ of a mention, unless a file or folder really has that name.
func withoutMention(dir, path string) string {
	rest, isMention := strings.CutPrefix(path, "@")
	rest = strings.TrimLeft(rest, `/\`)
	if !isMention || rest == "" || exists(absolute(dir, path)) {
		return path
	}
	if slash := strings.IndexAny(path, `/\`); slash > len("@") && exists(absolute(dir, path[:slash])) {
		return path
	}
	return rest
}

// decoded removes ".." without following symlinks, and then percent-encoding. It leaves a plain path as it is.
func decoded(dir, path string) string {
	resolved := absolute(dir, path)
	if text, err := url.PathUnescape(resolved); err == nil && utf8.ValidString(text) {
		resolved = filepath.Clean(text)
	}
	if resolved == wire.Under(dir, path) {
		return path
	}
	return resolved
}

// readsOf describes read_many_files. It ignores case, so a pattern counts in lower case too, as guarded names are spelled.
func readsOf(dir string, globs []string) []action.Request {
	var requests []action.Request
	for _, glob := range globs {
		glob = strings.ReplaceAll(glob, `\`, "/")
		request := action.Request{Op: action.OpSearch, Target: wire.Under(".", glob)}
		if strings.ContainsAny(glob, "*?[{") {
			start, rest := doublestar.SplitPattern(glob)
			request.Target, request.Include = start, slices.Compact([]string{rest, strings.ToLower(rest)})
		}
		requests = append(requests, request)
		if lower := strings.ToLower(request.Target); lower != request.Target && exists(absolute(dir, lower)) {
			request.Target = lower
			requests = append(requests, request)
		}
	}
	return requests
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
