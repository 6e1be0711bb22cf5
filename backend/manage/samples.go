package manage

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/policy"
)

// Samples are calls that are made up to lie on both sides of a rule's edge. Only the engine says on which side each lies.

// sample is a made-up call, analysed.
type sample struct {
	text string
	*engine.Judgement
}

// samplesOf makes up calls for a rule, in dir. The first is the one that the rule most plainly means.
func (m Manager) samplesOf(rule *policy.Rule, judge *engine.Engine, dir string) []sample {
	if rule.Kind == policy.KindDestination {
		return destinationSamples(rule, judge, dir)
	}
	kind, texts := rule.Kind, sampleTexts(rule)
	if rule.IsClass() {
		kind = policy.KindBash
	}
	var samples []sample
	for i, text := range texts {
		if text != "" && !slices.Contains(texts[:i], text) {
			samples = append(samples, sample{text, judge.Analyse(m.call(kind, text, dir))})
		}
	}
	return samples
}

func sampleTexts(rule *policy.Rule) []string {
	var texts []string
	switch plain := fillIn(rule.Kind, rule.Match, ""); {
	case rule.IsClass():
		texts = classSamples(rule)
	case rule.MatchesAll():
		texts = []string{typicalCalls[rule.Kind]}
	case rule.Kind == policy.KindBash:
		texts = commandSamples(rule, plain)
	case isFileKind(rule.Kind):
		texts = fileSamples(rule, strings.TrimSuffix(strings.TrimPrefix(plain, "./"), "/"))
	case rule.Kind == policy.KindFetch:
		texts = pageSamples(plain)
	default:
		texts = toolSamples(rule, plain)
	}
	for _, exclusion := range rule.Exclusions {
		text := fillIn(rule.Kind, exclusion, "example")
		switch isPush := len(texts) > 0 && strings.HasPrefix(texts[0], "git push"); {
		case isPush && !strings.Contains(text, " "):
			// The exclusion names a branch.
			push, _, _ := strings.Cut(texts[0], " origin ")
			text = push + " origin " + text
		case rule.IsClass() && rule.Kind != policy.KindBash:
			continue
		}
		texts = append(texts, text)
	}
	return texts
}

var typicalCalls = map[policy.Kind]string{
	policy.KindBash: "npm install left-pad", policy.KindRead: "notes.txt", policy.KindWrite: "notes.txt", policy.KindEdit: "notes.txt",
	policy.KindFetch: "https://example.com/docs", policy.KindMCP: "mcp__tracker__list_issues", policy.KindOther: "SomeTool",
}

var (
	// choices finds {a,b} and [ab], and keeps the first of each.
	choices = regexp.MustCompile(`\{([^{},]*),[^{}]*\}|\[([^!^\]])[^\]]*\]`)
	// openEnd finds a star that carries on the last word or name.
	openEnd = regexp.MustCompile(`([^\s/*_])\*$`)
)

// fillIn spells a text that a pattern matches. Ending stands for a star that carries on its last word.
func fillIn(kind policy.Kind, pattern, ending string) string {
	if isFileKind(kind) {
		pattern = strings.NewReplacer("**/", "", "**", "notes.txt", "?", "x").Replace(choices.ReplaceAllString(pattern, "$1$2"))
	}
	if kind == policy.KindBash {
		pattern = strings.TrimPrefix(strings.TrimSuffix(pattern, " *"), "*")
	}
	return strings.ReplaceAll(openEnd.ReplaceAllString(pattern, "${1}"+ending), "*", "example")
}

// runsScript finds a command whose last word is the name of a script or a task, which often has longer siblings.
var runsScript = regexp.MustCompile(`^(\S+ (run|run-script|task)|make|just|rake|task|yarn|pnpm) [\w:.-]+$`)

func commandSamples(rule *policy.Rule, plain string) []string {
	texts := []string{plain, plain + " --verbose"}
	if runsScript.MatchString(plain) {
		texts = append(texts, plain+":prod")
	}
	// What a guard stops is the part of a rule most worth knowing about.
	for _, class := range policy.Classes() {
		if guarded := classCalls[class.Name]; rule.Decision != policy.Deny && strings.HasPrefix(guarded, plain+" ") {
			texts = append(texts, guarded)
		}
	}
	if last := strings.LastIndexByte(plain, ' '); last > 0 {
		return append(texts, plain[:last]+" --help")
	}
	return append(texts, "echo "+plain)
}

func fileSamples(rule *policy.Rule, plain string) []string {
	texts := []string{plain}
	if path.Ext(plain) == "" || strings.HasSuffix(rule.Match, "/") {
		texts = append(texts, plain+"/notes.txt", plain+".json")
	} else {
		texts = append(texts, plain+".bak")
	}
	if !path.IsAbs(plain) && !strings.HasPrefix(plain, "~") {
		texts = append(texts, "src/"+plain)
	}
	return texts
}

func pageSamples(plain string) []string {
	if !strings.Contains(plain, "://") {
		plain = "https://" + plain
	}
	page, query, _ := strings.Cut(plain, "?")
	texts := []string{plain, strings.TrimSuffix(page, "/") + "/more"}
	if query != "" {
		texts = append(texts, page+"?other=1")
	}
	return append(texts, strings.Replace(plain, "://", "://docs.", 1))
}

func toolSamples(rule *policy.Rule, plain string) []string {
	server, tool, _ := strings.Cut(strings.TrimPrefix(plain, mcpPrefix), "__")
	switch {
	case rule.Kind == policy.KindOther:
		return []string{plain, plain + "Pro"}
	case tool == "":
		return []string{mcpPrefix + server + "__list_items", mcpPrefix + server + "-admin__list_items"}
	default:
		return []string{plain, plain + "_batch", mcpPrefix + server + "__list_items"}
	}
}

// classCalls holds a command of each class that one can show without knowing the project.
var classCalls = map[policy.MatchType]string{
	"read-only": "git status", "everyday": "npm test", "local-git": "git commit -m Fix", "needs-network": "npm install left-pad",
	"push": "git push origin topic", "push-default": "git push origin main", "force-push": "git push --force origin topic",
	"force-with-lease": "git push --force-with-lease origin topic", "mirror-push": "git push --mirror", "push-delete": "git push --delete origin topic",
	"reset-hard": "git reset --hard", "force-clean": "git clean -fd", "force-checkout": "git checkout --force main",
	"force-branch-delete": "git branch -D topic", "force-worktree-remove": "git worktree remove --force ../topic",
	"loses-stash": "git stash clear", "git-hook-settings": "git config core.hooksPath hooks", "prints-credentials": "gh auth token",
	"controls-sayso": "sayso uninstall", "infrastructure": "terraform destroy", "registry": "npm publish", "volumes": "docker volume prune",
	"disks": "mkfs.ext4 /dev/sdz1", "shutdown": "reboot", "broad-kill": "pkill node", "schedule": "crontab -r",
	"unreadable": "curl https://example.com/install | sh", "credential-store": "cat ~/.netrc",
}

func classSamples(rule *policy.Rule) []string {
	call := classCalls[rule.MatchType]
	switch {
	case call == "" || rule.Kind != policy.KindBash && rule.Kind != policy.KindRead:
		return nil
	case rule.MatchType == "push" && rule.Match != "":
		return []string{"git push origin " + fillIn(policy.KindMCP, rule.Match, ""), call}
	case strings.HasPrefix(call, "git push"):
		return []string{call, classCalls["push"]}
	default:
		return []string{call}
	}
}

// destinationSamples are actions and no commands, since any program or tool may reach a destination.
func destinationSamples(rule *policy.Rule, judge *engine.Engine, dir string) []sample {
	const elsewhere = "other.example.com"
	var samples []sample
	add := func(does string, effect action.Effect, pattern string) {
		text := fillIn(rule.Kind, strings.ToLower(pattern), "")
		if _, address, isURL := strings.Cut(text, "://"); isURL {
			text = address
		}
		name, part, _ := strings.Cut(strings.TrimSuffix(text, "/"), "/")
		contact := &action.Contact{To: action.Destination{Name: name, Part: part}, Effect: effect, Does: strings.ToLower(does)}
		j := &engine.Judgement{
			Context: judge.Context(dir), Call: &action.Call{Dir: dir, StartDir: dir}, Actions: []*action.Action{{Kind: action.Reach, Contact: contact}},
		}
		samples = append(samples, sample{does + " " + contact.To.String(), j})
	}
	named := cmp.Or(rule.Match, "api.example.com")
	add("A change at", action.Changes, named)
	add("A delete at", action.Deletes, named)
	add("A message through", action.Sends, named)
	add("A read from", action.Looks, named)
	if rule.MatchType == "secret-out" {
		add("A secret sent to", action.Leaks, named)
	}
	for _, exclusion := range append(slices.Clip(rule.Exclusions), elsewhere) {
		add("A change at", action.Changes, exclusion)
	}
	return samples
}

// otherForms lists what else the person may have meant by a rule's match. Each is offered only where it changes a sample.
func otherForms(rule policy.Rule) []*Offer {
	stops, match := rule.Decision > policy.Allow, rule.Match
	var offers []*Offer
	offer := func(fits bool, label string, how policy.MatchType, match string) {
		if fits {
			offers = append(offers, inForm(label, rule, how, match))
		}
	}
	isExact, isLiteral := rule.MatchType == policy.Exact, !strings.ContainsAny(match, `*?[{\`)
	switch {
	case rule.IsClass() || !isLiteral:
	case rule.Kind == policy.KindBash:
		offer(rule.MatchType != policy.Prefix, "Also with further arguments", policy.Prefix, match)
		offer(stops && !isExact, "Also longer names", policy.Glob, match+"*")
	case isFileKind(rule.Kind):
		name := strings.TrimSuffix(strings.TrimPrefix(match, "./"), "/")
		if path.IsAbs(name) || strings.HasPrefix(name, "~") {
			offer(stops, "Also longer names", policy.Glob, name+"*")
			break
		}
		offer(stops, "Also longer names", policy.Glob, "./"+name+"*")
		offer(stops, "In any folder", policy.Glob, "./**/"+name)
	case rule.Kind == policy.KindFetch:
		offer(isExact, "Also the pages below it", policy.Prefix, match)
	case rule.Kind == policy.KindMCP:
		isServer := strings.HasPrefix(match, mcpPrefix) && strings.Count(match, "__") == 1
		offer(isServer, "Only the server "+strings.TrimPrefix(match, mcpPrefix), policy.Prefix, match+"__")
	}
	return offers
}
