package program

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// Touch adds the actions on whatever a name may mean.
func (c *Call) Touch(name word.Word, access Access) {
	full := c.Disk().Abs(name)
	listing, rest := full.CutListing()
	switch {
	case name.Fits("/dev/tcp/*|/dev/udp/*"):
		protocol, address, _ := name.TrimPrefix("/dev/").Cut("/")
		c.Fetch(word.Of(protocol.Text() + "://" + strings.Replace(address.Text(), "/", ":", 1)))
	case name.IsEmpty() || IsDevice(name):
	case c.Machine() != nil:
		c.touchElsewhere(path.Clean(full.Text()), access)
	case listing != nil:
		c.touchListed(listing, rest, access)
	case full.StartsUnknown():
		c.emitFile(full.Text(), full.Text(), access)
	case !full.IsKnown():
		c.touchPartlyKnown(full.Text(), access)
	default:
		c.touchKnown(full, access)
	}
}

func (c *Call) touchKnown(full word.Word, access Access) {
	file := c.locate(full, access.KeepsLink)
	if access.Tree != nil && c.process.IsDir(file) == action.No {
		access.Tree = nil
	}
	if (access.Change == action.Delete || access.Change == action.Move) && c.process.IsOwnFile(file) {
		access.Change, access.Tree = action.Edit, nil // nothing that was there before is lost
	}
	if access.Kind == action.Write && !access.NamesOnly && slices.Contains(c.analyzer.madeUp, file) {
		file = action.Hole + "/" + path.Base(file)
	}
	found := c.emitFile(file, path.Clean(full.Text()), access)
	if access.Kind == action.Read && access.Tree == nil && !access.NamesOnly && !access.IsSetting && access.CopiedTo == "" {
		c.noteRead(found)
	}
	if access.Change == action.Delete {
		c.deleteMoved(file, access.Tree != nil && access.Tree.Whole())
	}
}

func (c *Call) emitFile(file, named string, access Access) *action.Action {
	if access.Change == action.Edit && action.Within("/dev", file) && !action.Within("/dev/shm", file) {
		access.Change = action.Overwrite
	}
	if access.Kind == action.Write && c.run != nil && c.Is(action.ReadOnly) {
		// A flag has made a reader write, as with find -delete and sort -o.
		c.Unmark(action.ReadOnly)
		c.MarkAs(action.Plain)
	}
	return c.Add(action.Action{
		Kind: access.Kind, Change: access.Change, Path: file, Named: named, Tree: access.Tree,
		NamesOnly: access.NamesOnly, KeepsIndex: access.KeepsIndex, Traits: access.Traits, Provenance: access.Provenance,
		Content: access.Content, CopiedTo: access.CopiedTo,
	})
}

// touchListed bounds the files of a listing by its roots. Rest is what follows a listed name, as in "$f.bak".
func (c *Call) touchListed(listing *word.Listing, rest word.Word, access Access) {
	if listing.Tree == nil {
		access.Provenance |= action.Uncertain
		for _, root := range listing.Roots {
			c.Touch(word.Concat(root, rest), access)
		}
		return
	}
	tree := *listing.Tree
	if !rest.IsEmpty() {
		tree.Partial = true
		if base := path.Base(action.Hole + rest.Text()); strings.Trim(base, action.Hole+".") != "" {
			tree.Include = []string{holesAsStars(base)}
		}
	}
	tree.Prints = access.Prints
	tree.TakesFoldersWhole = tree.TakesFoldersWhole && access.Tree != nil && access.Tree.Whole() && rest.IsEmpty()
	if access.Tree != nil {
		tree.Prints, tree.ExcludeFlag = access.Tree.Prints, access.Tree.ExcludeFlag
	}
	reachesOnlyFolders := listing.FoldersOnly && access.Tree == nil && rest.IsEmpty() && access.Change != action.Chmod
	if access.NamesOnly || reachesOnlyFolders {
		access.Tree, access.NamesOnly = nil, true
		if access.Kind == action.Write {
			access.Change = action.Edit
		}
	} else {
		access.Tree = &tree
	}
	access.KeepsLink, access.CopiedTo = false, ""
	for _, root := range listing.Roots {
		c.Touch(root, access)
	}
}

func holesAsStars(text string) string {
	return strings.ReplaceAll(command.QuoteGlob(text), action.Hole, "*")
}

// maxCandidates is how many files a partly known name stands for before their folder stands for them.
const maxCandidates = 32

// touchPartlyKnown judges a name such as logs/$day.txt by a new file of that
// form, and by each existing one that it could mean.
func (c *Call) touchPartlyKnown(full string, access Access) {
	start, _, _ := strings.Cut(full, action.Hole)
	folder, _ := path.Split(start)
	form := full[len(folder):]
	c.Touch(word.Of(folder+action.Show(form)), access)
	if access.NamesOnly {
		return
	}
	access.Provenance |= action.Uncertain
	glob := holesAsStars(form)
	candidates, complete := c.process.Glob(command.QuoteGlob(folder)+glob, command.GlobOptions{})
	if strings.HasPrefix(glob, "*") {
		hidden, _ := c.process.Glob(command.QuoteGlob(folder)+"."+glob, command.GlobOptions{})
		candidates = append(candidates, hidden...)
	}
	if !complete || len(candidates) > maxCandidates {
		access.Tree, candidates = &action.Tree{Include: []string{"./" + glob}}, []string{folder}
	}
	if access.Tree == nil && strings.HasSuffix(form, action.Hole) && access.Change != action.Edit && access.Change != action.Overwrite {
		access.Tree = &action.Tree{} // what is unknown may lead on into a folder
	}
	for _, candidate := range candidates {
		c.Touch(word.Of(candidate), access)
	}
}

// touchElsewhere keeps what can be judged by its name alone on another machine or in a container.
func (c *Call) touchElsewhere(full string, access Access) {
	for _, mount := range c.Machine().Mounts {
		if below, within := action.Below(mount.Inside, full); within {
			here := *c
			here.scope.Machine, here.scope.Provenance = nil, c.scope.Provenance&^action.Remote
			here.Touch(mount.Outside.Map(func(folder string) string { return path.Join(folder, below) }), access)
			return
		}
	}
	isDisposable := slices.ContainsFunc(strings.Split(full, "/"), func(name string) bool {
		return workspace.IsBuildFolder(name) || name == "cache"
	})
	deletesKnownTree := access.Change == action.Delete && access.Tree != nil && !strings.HasPrefix(full, action.Hole)
	switch {
	case access.Kind == action.Read && access.NamesOnly, access.Kind == action.Write && isDisposable:
		return
	case access.Kind == action.Read:
		access.Tree = nil
	case c.Machine().IsContainer && !deletesKnownTree:
		return
	case access.Change == action.Overwrite || access.Change == action.Move:
		access.Change = action.Edit
	}
	access.Provenance |= action.Incidental
	c.emitFile(full, full, access)
}
