package files

import (
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// findValueTests are the tests and options of find that take one value.
const findValueTests = "-name -iname -path -ipath -wholename -iwholename -regex -iregex -regextype -lname -ilname -type -xtype " +
	"-maxdepth -mindepth -mtime -mmin -atime -amin -ctime -cmin -newer -anewer -cnewer -newermt -newerat " +
	"-newerct -size -perm -user -group -uid -gid -links -inum -samefile -fstype -used -printf -fprint " +
	"-fprint0 -fls -fprintf -files0-from"

// findNeutral are the words of an expression that pick no files.
const findNeutral = "-a -and -print -print0 -printf -ls -depth -d -xdev -mount -follow -mindepth -regextype -daystart -noleaf -true"

// selection is what a part of find's expression picks.
type selection struct {
	// include is nil where any name is picked.
	include, exclude []string
	partial          bool
	foldersOnly      bool
	filesOnly        bool
	emptyOnly        bool
	prunes           bool
}

// findExpression reads find's expression. Each action sees what the tests before it have picked.
type findExpression struct {
	c     *program.Call
	roots []word.Word
	// args is what is left of the expression.
	args    []word.Word
	pruned  []string
	acted   bool
	depth   int
	follows bool
}

func findFiles(c *program.Call) {
	args, follows := c.Operands, false
	// BSD lets its options cluster, and its -f only says that a root comes next.
	for len(args) > 0 && (args[0].Fits("-O*") || args[0].HasPrefix("-") && args[0].From(1).Trim("EHLPXdfsx").IsEmpty()) {
		follows, args = follows || args[0].Contains("L"), args[1:]
	}
	end := word.Index(args, "-*|(|!")
	if end < 0 {
		end = len(args)
	}
	f := &findExpression{c: c, roots: program.OrHere(args[:end]), args: args[end:], follows: follows}
	c.List(f.roots...)
	if at := word.Index(args, "-maxdepth"); at >= 0 && at+1 < len(args) {
		if depth, err := strconv.Atoi(args[at+1].Text()); err == nil && depth < maxFindDepth {
			f.pruned = []string{"./*" + strings.Repeat("/*", max(depth, 0))}
		}
	}
	picked := f.alternatives(selection{})
	for len(f.args) > 0 {
		f.args, picked = f.args[1:], f.alternatives(selection{partial: true})
	}
	if !f.acted && !word.AnyFits(args, "-printf|-ls") {
		c.Stdout().PrintLine(f.listed(picked))
	}
}

const maxFindDepth = 32

func (f *findExpression) listed(picked selection) word.Word {
	if slices.Equal(f.pruned, []string{"./*"}) {
		return f.c.Listing(f.roots, nil, false) // -maxdepth 0 leaves only the roots themselves
	}
	tree := &action.Tree{
		Include: picked.include, Exclude: slices.Concat(picked.exclude, f.pruned),
		Partial: picked.partial, FollowsLinks: f.follows, TakesFoldersWhole: !picked.filesOnly,
	}
	return f.c.Listing(f.roots, tree, picked.foldersOnly)
}

func (f *findExpression) next() word.Word {
	if len(f.args) == 0 {
		return word.Word{}
	}
	arg := f.args[0]
	f.args = f.args[1:]
	return arg
}

// isAt reports whether the next word is one of some operators.
func (f *findExpression) isAt(operators string) bool {
	return len(f.args) > 0 && f.args[0].Fits(operators)
}

func (f *findExpression) alternatives(outer selection) selection {
	var picks []selection
	for {
		if picked := f.conjunction(outer); picked.prunes && f.isAt("-o|-or") {
			f.pruned = append(f.pruned, picked.include...)
		} else {
			picks = append(picks, picked)
		}
		if !f.isAt("-o|-or|,") {
			break
		}
		f.next()
	}
	either := picks[0]
	for _, other := range picks[1:] {
		if either.include != nil && other.include != nil {
			either.include = slices.Concat(either.include, other.include)
		} else {
			either.include = nil
		}
		either.filesOnly = either.filesOnly && other.filesOnly
		either.exclude, either.partial = outer.exclude, either.partial || other.partial
		either.foldersOnly, either.emptyOnly = either.foldersOnly && other.foldersOnly, either.emptyOnly && other.emptyOnly
	}
	return either
}

func (f *findExpression) conjunction(picked selection) selection {
	for len(f.args) > 0 && !f.isAt("-o|-or|,|)") {
		switch test := f.next().Text(); test {
		case "!", "-not":
			negated := f.primary(f.next().Text(), selection{})
			if negated.partial || negated.include == nil || negated.foldersOnly || negated.exclude != nil {
				picked.partial = true
			} else {
				picked.exclude = slices.Concat(picked.exclude, negated.include)
			}
		default:
			picked = f.primary(test, picked)
		}
	}
	return picked
}

func (f *findExpression) primary(test string, picked selection) selection {
	var value word.Word
	if word.IsAmong(test, findValueTests) {
		value = f.next()
	}
	switch test {
	case "(":
		f.depth++
		if f.depth < maxFindDepth {
			picked = f.alternatives(picked)
			f.next()
		}
		f.depth--
	case "-name", "-iname", "-path", "-ipath", "-wholename":
		picked.partial = picked.partial || picked.include != nil || !value.IsKnown()
		if glob := findGlob(test, value.Text()); picked.include == nil || strings.HasSuffix(test, "name") {
			picked.include = []string{glob}
		}
	case "-type":
		picked.filesOnly = value.Fits("f|l")
		picked.foldersOnly, picked.partial = value.Is("d"), picked.partial || !value.Fits("d|f")
	case "-empty":
		picked.emptyOnly = true
	case "-prune":
		picked.prunes = true
	case "-delete":
		f.acted = true
		f.deletes(picked)
	case "-exec", "-execdir", "-ok", "-okdir":
		f.acted = true
		f.executes(picked, strings.HasSuffix(test, "dir"))
		picked.partial, picked.prunes = true, false
	case "-fprint", "-fprint0", "-fls", "-fprintf":
		f.c.Write(action.Overwrite, value)
	default:
		picked.partial = picked.partial || !word.IsAmong(test, findNeutral) && test != "-maxdepth"
	}
	return picked
}

// PathGlob turns a pattern whose star spans folders into a tree's glob.
func PathGlob(pattern string) string { return findGlob("-path", pattern) }

// findGlob turns the pattern of -name or -path, whose star spans folders, into a tree's glob.
func findGlob(test, pattern string) string {
	glob := strings.ReplaceAll(pattern, action.Hole, "*")
	if strings.HasPrefix(test, "-i") {
		var either strings.Builder
		for _, r := range glob {
			if lower, upper := strings.ToLower(string(r)), strings.ToUpper(string(r)); lower != upper && !strings.Contains(glob, "[") {
				either.WriteString("[" + lower + upper + "]")
			} else {
				either.WriteRune(r)
			}
		}
		glob = either.String()
	}
	if test == "-name" || test == "-iname" {
		return glob
	}
	glob = strings.TrimSuffix(strings.TrimPrefix(glob, "./"), "/*")
	if !strings.HasPrefix(glob, "*/") && strings.HasPrefix(glob, "*") {
		glob = "*/" + glob
	}
	return "**/" + strings.ReplaceAll(strings.TrimPrefix(glob, "*/"), "/*", "/**/*")
}

func (f *findExpression) deletes(picked selection) {
	if picked.emptyOnly {
		picked.foldersOnly = true // nothing is lost with what is empty
	}
	f.c.Touch(f.listed(picked), program.Removing(action.Delete, nil))
}

func (f *findExpression) executes(picked selection, besideFile bool) {
	// A plus ends the command only right after {}.
	isEnd := func(i int) bool { return f.args[i].Is(";") || i > 0 && f.args[i].Is("+") && f.args[i-1].Is("{}") }
	end := 0
	for end < len(f.args) && !isEnd(end) {
		end++
	}
	argv := f.args[:end]
	f.args = f.args[min(end+1, len(f.args)):]
	child := f.c.Child(word.ReplaceInEach(argv, "{}", f.listed(picked)))
	if besideFile {
		child.Dir = f.c.Listing(f.roots, &action.Tree{Partial: true}, true)
	}
	f.c.Start(child)
}
