package program

import (
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
)

// findValueTests are the tests and options of find that take one value.
const findValueTests = "-name -iname -path -ipath -wholename -iwholename -regex -iregex -regextype -lname -ilname -type -xtype -maxdepth -mindepth " +
	"-mtime -mmin -atime -amin -ctime -cmin -newer -anewer -cnewer -newermt -newerat -newerct -size -perm -user -group -uid -gid -links -inum " +
	"-samefile -fstype -used -printf -fprint -fprint0 -fls -fprintf -files0-from"

// findNeutral are the words of an expression that pick no files.
const findNeutral = "-a -and -print -print0 -printf -ls -depth -d -xdev -mount -follow -mindepth -regextype -daystart -noleaf -true"

// selection is what a part of find's expression picks.
type selection struct {
	// include is nil where any name is picked.
	include, exclude []string
	partial          bool
	foldersOnly      bool
	emptyOnly        bool
	prunes           bool
}

// findExpression reads find's expression. Each action sees what the tests before it have picked.
type findExpression struct {
	*call
	roots   []string
	words   []string
	pruned  []string
	acted   bool
	depth   int
	follows bool
}

func findFiles(c *call) {
	words, follows := c.operands, false
	for len(words) > 0 && fitsWord(words[0], "-H|-L|-P|-E|-x|-s|-O*") {
		follows, words = follows || words[0] == "-L", words[1:]
	}
	end := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") || word == "(" || word == "!" })
	if end < 0 {
		end = len(words)
	}
	f := &findExpression{call: c, roots: orHere(words[:end]), words: words[end:], follows: follows}
	c.list(f.roots...)
	if at := slices.Index(words, "-maxdepth"); at >= 0 && at+1 < len(words) {
		if depth, err := strconv.Atoi(words[at+1]); err == nil && depth < maxFindDepth && !slices.Contains(words, "rm") {
			f.pruned = []string{"./*" + strings.Repeat("/*", max(depth, 0))}
		}
	}
	picked := f.alternatives(selection{})
	for len(f.words) > 0 {
		f.words, picked = f.words[1:], f.alternatives(selection{partial: true})
	}
	if !f.acted && !slices.Contains(words, "-printf") && !slices.Contains(words, "-ls") {
		c.output.Text = f.listed(picked) + "\n"
	}
}

const maxFindDepth = 32

func (f *findExpression) listed(picked selection) string {
	tree := &action.Tree{Include: picked.include, Exclude: slices.Concat(picked.exclude, f.pruned), Partial: picked.partial, FollowsLinks: f.follows}
	return f.listing(f.roots, tree, picked.foldersOnly)
}

func (f *findExpression) next() string {
	if len(f.words) == 0 {
		return ""
	}
	word := f.words[0]
	f.words = f.words[1:]
	return word
}

func (f *findExpression) alternatives(outer selection) selection {
	var picks []selection
	for {
		if picked := f.conjunction(outer); picked.prunes && len(f.words) > 0 && isAmong(f.words[0], "-o -or") {
			f.pruned = append(f.pruned, picked.include...)
		} else {
			picks = append(picks, picked)
		}
		if len(f.words) == 0 || !isAmong(f.words[0], "-o -or ,") {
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
		either.exclude, either.partial = outer.exclude, either.partial || other.partial
		either.foldersOnly, either.emptyOnly = either.foldersOnly && other.foldersOnly, either.emptyOnly && other.emptyOnly
	}
	return either
}

func (f *findExpression) conjunction(picked selection) selection {
	for len(f.words) > 0 && !isAmong(f.words[0], "-o -or , )") {
		switch word := f.next(); word {
		case "!", "-not":
			negated := f.primary(f.next(), selection{})
			if negated.partial || negated.include == nil || negated.foldersOnly || negated.exclude != nil {
				picked.partial = true
			} else {
				picked.exclude = slices.Concat(picked.exclude, negated.include)
			}
		default:
			picked = f.primary(word, picked)
		}
	}
	return picked
}

func (f *findExpression) primary(word string, picked selection) selection {
	value := ""
	if isAmong(word, findValueTests) {
		value = f.next()
	}
	switch word {
	case "(":
		if f.depth++; f.depth < maxFindDepth {
			picked = f.alternatives(picked)
			f.next()
		}
		f.depth--
	case "-name", "-iname", "-path", "-ipath", "-wholename":
		picked.partial = picked.partial || picked.include != nil || !action.Known(value)
		if glob := findGlob(word, value); picked.include == nil || strings.HasSuffix(word, "name") {
			picked.include = []string{glob}
		}
	case "-type":
		picked.foldersOnly, picked.partial = value == "d", picked.partial || value != "d" && value != "f"
	case "-empty":
		picked.emptyOnly = true
	case "-prune":
		picked.prunes = true
	case "-delete":
		f.acted = true
		f.deletes(picked)
	case "-exec", "-execdir", "-ok", "-okdir":
		f.acted = true
		f.executes(picked, strings.HasSuffix(word, "dir"))
		picked.partial, picked.prunes = true, false
	case "-fprint", "-fprint0", "-fls", "-fprintf":
		f.write(action.Overwrite, value)
	default:
		picked.partial = picked.partial || !isAmong(word, findNeutral) && word != "-maxdepth"
	}
	return picked
}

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
	f.touch(f.listed(picked), removing(action.Delete, nil))
}

func (f *findExpression) executes(picked selection, besideFile bool) {
	end := slices.IndexFunc(f.words, func(word string) bool { return word == ";" || word == "+" })
	if end < 0 {
		end = len(f.words)
	}
	argv := f.words[:end]
	f.words = f.words[min(end+1, len(f.words)):]
	command := f.inner(replaceIn(argv, "{}", f.listed(picked)))
	if besideFile {
		command.State = command.State.In(f.listing(f.roots, &action.Tree{Partial: true}, true))
	}
	f.start(command)
}

func replaceIn(words []string, placeholder, value string) []string {
	replaced := make([]string, len(words))
	for i, word := range words {
		replaced[i] = strings.ReplaceAll(word, placeholder, value)
	}
	return replaced
}
