package action

import (
	"strconv"
	"strings"
)

// Kind is what an action does.
type Kind string

// The kinds of action.
const (
	Run     Kind = "run"
	Read    Kind = "read"
	Write   Kind = "write"
	Push    Kind = "push"
	Fetch   Kind = "fetch"
	Reach   Kind = "reach"
	MCP     Kind = "mcp"
	Other   Kind = "other"
	Unknown Kind = "unknown"
)

// Change is how a Write treats its path.
type Change string

// The ways to change a path.
const (
	Edit      Change = "edit"      // changes a part, appends, or creates what is missing
	Overwrite Change = "overwrite" // replaces the whole content, if there is any
	Delete    Change = "delete"
	Move      Change = "move"    // takes the path away, and its content lives on elsewhere
	Discard   Change = "discard" // git puts back the committed content
	Chmod     Change = "chmod"   // changes mode or owner
)

// Hole stands in a word or path for text that is not known beforehand.
// No real argument can hold it.
const Hole = "\x00"

// Known reports whether all of text is known.
func Known(text string) bool { return !strings.Contains(text, Hole) }

// MayMatch tells from its known start whether text, which has a Hole, could match a glob.
func MayMatch(text, glob string) Answer {
	start, _, _ := strings.Cut(text, Hole)
	literal, _, open := strings.Cut(glob, "*")
	return min(Maybe, Is(strings.HasPrefix(literal, start) || open && strings.HasPrefix(start, literal)))
}

// Show renders text for a person, with an ellipsis for what is not known.
func Show(text string) string { return strings.ReplaceAll(text, Hole, "…") }

// Span is a range of bytes in the call's Text.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Action is one thing that a call will do.
type Action struct {
	Kind Kind
	Span Span

	Traits     Traits
	Harms      Harms
	Provenance Provenance
	// LeavesSandbox is set when the agent asks to do this outside its own sandbox.
	LeavesSandbox bool

	// Argv is the command of a Run, which starts in Dir.
	Argv []string
	Dir  string
	// WorkDir is the folder in which it works, after flags of its own such as git's -C.
	WorkDir string
	// FormWords is how many leading words of Argv say what it does, as in "git push" and "npm run build".
	FormWords int
	// Meaning is Argv as its program reads it, for rules that match by meaning.
	Meaning Meaning
	// Altered is set for a Run with a variable or a setting that changes what runs.
	Altered bool
	// Rewrites is set for a Run whose purpose is to change the project's files or git's state, whichever files those turn out to be.
	Rewrites bool

	// Path is the absolute path of a Read or Write, with symlinks resolved.
	// Named is the path as it was spelled. One that starts with a Hole could lie anywhere.
	Path, Named string
	Change      Change
	// NamesOnly is set where a file is listed, inspected or made, and its content is neither shown nor changed.
	NamesOnly bool
	// KeepsIndex is set for a Discard that leaves staged changes alone.
	KeepsIndex bool
	// Tree is set when the action reaches into the folder at Path.
	Tree *Tree
	// Content is the text that a Write puts there, with a Hole for what is unknown.
	Content string
	// CopiedTo is where a Read puts the content without showing it.
	CopiedTo string

	// Ref is where a Push goes.
	Ref *Ref
	// Contact is what a Reach does, and at which destination.
	Contact *Contact

	// Target is a Fetch's URL, the name of an MCP or Other tool, or why an action is Unknown.
	Target string
	// NotUnderstood is set for an MCP tool whose effect Sayso cannot tell. It then counts as a tool of the kind Other too.
	NotUnderstood bool

	// Owner is the Run whose arguments name this action. Redirects and tools have none.
	Owner *Action
	// Via names the script or inline program in which the action was found.
	Via string
	// Effect says in a few words what a guarded command does, as in "drops the table users".
	Effect string
	// Stakes identifies what a guarded command would destroy, such as the commits.
	Stakes string
	// Scripts are those that a Run was found to start.
	Scripts []Script
}

// Script is code that a command runs without spelling it out.
type Script struct {
	// Name is as in "the script ship".
	Name, Text string
}

// Meaning is a command as its program understands it.
type Meaning interface {
	// Matches reports whether the command does what words spell, whatever the
	// order and spelling of its flags. Further operands match unless exact is set.
	Matches(words []string, exact bool) Answer
}

// Answer is a fact that may not be available.
type Answer uint8

// The answers, ordered so that min is "and" and max is "or".
const (
	No Answer = iota
	Maybe
	Yes
)

// Is turns a certain fact into an Answer.
func Is(fact bool) Answer {
	if fact {
		return Yes
	}
	return No
}

// Not negates the answer.
func (a Answer) Not() Answer { return Yes - a }

// Tree says which files below a folder an action reaches.
type Tree struct {
	// Include and Exclude are globs on a file's name, or on its path below the folder.
	Include, Exclude []string
	// SkipsHidden and SkipsIgnored are set for programs that leave out dot files or what git ignores.
	SkipsHidden, SkipsIgnored bool
	// SkipsTracked is set for git add, to which a tracked file is no news.
	SkipsTracked bool
	// TakesFoldersWhole is set where names are picked for a program that goes into
	// folders by itself, so that nothing is left out of a folder that was picked.
	TakesFoldersWhole bool
	// FollowsLinks is set for programs that descend into symlinks.
	FollowsLinks bool
	// Partial is set when tests that Sayso does not follow, such as a file's age, pick among the files.
	Partial bool
	// Prints reports whether a search would show a line. Nil means that every line is shown.
	Prints func(line string) bool
	// ExcludeFlag is the program's flag that leaves a file out, with %s for its name.
	ExcludeFlag string
}

// Whole reports whether the action reaches everything in the folder.
func (t *Tree) Whole() bool {
	return len(t.Include) == 0 && len(t.Exclude) == 0 && !t.SkipsHidden && !t.SkipsIgnored
}

// Key is the same for trees that pick the same files by name.
func (t *Tree) Key() string {
	key := strings.Join(t.Include, "\x01") + "\x02" + strings.Join(t.Exclude, "\x01")
	return key + strconv.FormatBool(t.SkipsHidden) + strconv.FormatBool(t.FollowsLinks) + strconv.FormatBool(t.TakesFoldersWhole)
}

// Ref is one branch that a push or a merge updates.
type Ref struct {
	Remote, Source, Branch string
	// IsDefault tells whether Branch is the remote's default branch.
	IsDefault Answer
	// Base and Merged are the revisions that Source holds by the time of the push, as they are named before the call,
	// with spaces between those of Merged. NewCommits counts the commits that the call makes on top of them.
	Base, Merged string
	NewCommits   int
}

// Command renders Argv for a person.
func (a *Action) Command() string { return Show(strings.Join(a.Argv, " ")) }

// String says what the action does, as in "deletes /tmp/x".
func (a *Action) String() string {
	switch a.Kind {
	case Run:
		return "runs " + a.Command()
	case Read:
		return "reads " + a.files()
	case Write:
		if a.Cleans() {
			return "deletes what git does not track in " + a.files()
		}
		return a.Change.verb() + " " + a.files()
	case Push:
		return Show("updates " + a.Ref.Branch + " on " + a.Ref.Remote)
	case Fetch:
		if a.Target == "" {
			return "searches the web"
		}
		return "fetches " + Show(a.Target)
	case Reach:
		return a.Contact.String()
	case MCP, Other:
		return "calls " + a.Target
	default:
		return Show(a.Target)
	}
}

// files names what a Read or Write reaches.
func (a *Action) files() string {
	switch {
	case a.Tree != nil && len(a.Tree.Include) > 0:
		return Show(strings.Join(a.Tree.Include, ", ") + " in " + a.Path)
	case a.Tree != nil && a.Tree.Partial:
		return Show("files in " + a.Path)
	default:
		return Show(a.Path)
	}
}

func (c Change) verb() string {
	switch c {
	case Overwrite:
		return "writes"
	case Delete:
		return "deletes"
	case Move:
		return "moves"
	case Discard:
		return "discards changes in"
	case Chmod:
		return "changes the mode or owner of"
	default:
		return "edits"
	}
}
