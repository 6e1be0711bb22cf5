package powershell

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// path returns a path as the analysis spells it. PowerShell takes both slashes on every system.
func (e *evaluator) path(name word.Word) word.Word {
	if variable, isEnv := cutEnv(name.Text()); isEnv {
		return word.Concat(word.Of("env:"), name.From(name.Len()-len(variable)))
	}
	if provider, rest, found := name.Cut("::"); found && strings.HasSuffix(strings.ToLower(provider.Text()), "filesystem") {
		name = rest
	}
	system := e.Workspace.System
	name = name.Map(func(text string) string { return system.Slashed(strings.ReplaceAll(text, `\`, "/")) })
	switch text := name.Text(); {
	case name.Fits("~|~/*"):
		return word.Concat(word.Of(e.Workspace.Home()), name.From(1))
	case strings.HasPrefix(strings.ToLower(text), "temp:"):
		return word.Concat(word.Of(e.Workspace.TempDirs()[0]+"/"), name.From(len("temp:")))
	case e.isOnWindows && strings.EqualFold(text, "nul"):
		return word.Of("/dev/null")
	case !system.Is(workspace.Windows) && name.Len() > 1 && text[1] == ':' && name.IsKnown():
		return word.Of("/" + text) // a drive lies outside every folder of this system
	case name.HasPrefix("/") && system.Volume(text) == "":
		return word.Concat(word.Of(system.Volume(e.places[0].dir.Text())), name)
	default:
		return name
	}
}

// paths returns the files that a parameter names. Only LiteralPath has no wildcards.
func (e *evaluator) paths(f frame, p parameter, names []word.Word) []word.Word {
	var files []word.Word
	for _, name := range names {
		switch name = e.path(name); {
		case p.names[0] == "LiteralPath":
			files = append(files, name)
		case slices.Contains(p.names, "keepsWildcard") && name.Contains("/"):
			slash := strings.LastIndexByte(name.Text(), '/')
			for _, folder := range e.expand(f, name.Until(slash)) {
				files = append(files, word.Concat(folder, name.From(slash)))
			}
		case slices.Contains(p.names, "keepsWildcard"):
			files = append(files, name)
		default:
			files = append(files, e.expand(f, name)...)
		}
	}
	return files
}

// expand returns the files that a wildcard matches, or the name itself if there are none.
func (e *evaluator) expand(f frame, name word.Word) []word.Word {
	if !name.ContainsAny("*?[") || !name.IsKnown() {
		return []word.Word{name}
	}
	process := e.process(f)
	files, complete := process.Glob(command.CaselessGlob(name.Text()), command.GlobOptions{MatchesHidden: true})
	switch {
	case !complete, !process.Abs(name).IsKnown(), e.removedListed && len(files) > 0:
		folder, _ := path.Split(name.Text()[:strings.IndexAny(name.Text(), "*?[")])
		return []word.Word{word.Of(folder + action.Hole)}
	case len(files) == 0:
		return []word.Word{name}
	default:
		return word.List(files...)
	}
}

// programArgument returns the words that a program makes of one argument. On Windows it
// expands wildcards itself, and reads both slashes in what names a file.
func (e *evaluator) programArgument(f frame, text word.Word, isBare bool) []word.Word {
	if text.Contains(`\`) && e.isOnWindows && e.looksLikePath(f, text) || isBare && text.Fits("~|~/*") {
		text = e.path(text)
	}
	if isBare && !text.HasPrefix("-") && !text.Contains(`\`) {
		return e.expand(f, text)
	}
	return []word.Word{text}
}

func (e *evaluator) looksLikePath(f frame, text word.Word) bool {
	const longest = 1024
	if text.Len() > longest || text.ContainsAny("\n\"|<>(){};^") {
		return false
	}
	first, _, _ := text.Cut(`\`)
	process := e.process(f)
	return first.Fits(".|..|~|/*|*:|*:/*") && !first.Contains(" ") || text.IsListed() ||
		!first.IsEmpty() && process.Abs(first).IsKnown() && process.Exists(process.Resolve(first.Text())) != action.No
}

func joinPath(folder, name word.Word) word.Word {
	return word.Concat(folder.TrimRight(`/\`).Append("/"), name.TrimLeft(`/\`))
}

// changeDir follows Set-Location and Push-Location in one place. Where the folder is missing the shell stays, and goes on.
func (e *evaluator) changeDir(f frame, target word.Word, pushes bool) value {
	process, stays := e.process(f), e.places[0]
	moved, exists := stays, action.Maybe
	moved.dir = word.Unknown
	if pushes {
		moved.pushed = append(slices.Clip(stays.pushed), stays.dir)
	}
	if _, isEnv := cutEnv(target.Text()); isEnv {
		e.unsupported(f, "the variables as its working folder")
	}
	if dirs := e.expand(f, e.path(target)); len(dirs) == 1 && !target.Fits("-|+") && !isOtherDrive(dirs[0]) {
		switch dir := process.Abs(dirs[0]); {
		case dir.IsKnown():
			moved.dir = word.Of(e.Workspace.System.Clean(dir.Text()))
			exists = process.IsDir(process.Resolve(moved.dir.Text()))
			if e.removedListed {
				exists = min(exists, action.Maybe)
			}
		case stays.dir.IsKnown():
			moved.dir = dir
		}
	}
	moved.worked, stays.worked = action.Yes, action.No
	switch exists {
	case action.Yes:
		e.places = []place{moved}
	case action.No:
		e.places = []place{stays}
	default:
		e.places = []place{moved, stays}
	}
	return value{}
}

// isOtherDrive reports whether a path lies on a drive such as HKLM:, which holds no files.
func isOtherDrive(name word.Word) bool {
	drive, _, found := name.Cut(":")
	return found && drive.Len() > 1 && !drive.ContainsAny("/"+action.Hole)
}

func (e *evaluator) popDir() value {
	at := e.places[0]
	switch last := len(at.pushed) - 1; {
	case last < 0:
	case at.pushed[last].IsUnknown():
		at.dir = word.Unknown
	default:
		at.dir, at.pushed = at.pushed[last], at.pushed[:last]
	}
	e.places = []place{at}
	return value{}
}
