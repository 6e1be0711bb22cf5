package mask

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxParsed bounds the time and the stack that one text can take.
	maxParsed = 64 << 10
	// maxOpen is how many parentheses may be left open. The parser is slow to go that deep.
	maxOpen = 1000
	// maxNesting is how deep code is looked for in quotes, as in ssh host "bash -c '…'".
	maxNesting = 2
)

func findInCommand(code string) *finder {
	f := &finder{}
	f.scan(code)
	f.hidePowerShellDocuments(code)
	if len(f.spans) == 0 && len(f.holders) == 0 && !mayTakeSecret(code) {
		return f
	}
	parsed := 0
	if start := code[:min(len(code), maxParsed)]; strings.Count(start, "(")-strings.Count(start, ")") < maxOpen {
		parsed = f.parse(start, 0, 0)
	}
	// Where the code is cut or is no bash, the end of a here-document cannot be told.
	if opening := strings.Index(code[parsed:], "<<"); opening >= 0 {
		if _, body, _ := strings.Cut(code[parsed+opening:], "\n"); body != "" {
			f.spans = append(f.spans, span{len(code) - len(body), len(code), document})
		}
	}
	return f
}

// hidePowerShellDocuments finds the bodies of @'…'@ and @"…"@.
func (f *finder) hidePowerShellDocuments(code string) {
	start, closing, at := 0, "", 0
	for line := range strings.Lines(code) {
		switch trimmed := strings.TrimRight(line, "\r\n"); {
		case closing != "" && strings.HasPrefix(line, closing):
			f.hideRange(start, start+beforeCode(code[start:max(start, at-1)]), document)
			closing = ""
		case closing == "" && (strings.HasSuffix(trimmed, "@'") || strings.HasSuffix(trimmed, `@"`)):
			start, closing = at+len(line), trimmed[len(trimmed)-1:]+"@"
		}
		at += len(line)
	}
}

func (f *finder) hideRange(start, end int, kind spanKind) {
	if end > start {
		f.spans = append(f.spans, span{start, end, kind})
	}
}

// script is shell code that starts at an offset of the text that is being masked.
type script struct {
	*finder
	code          string
	offset, depth int
	assignments   []*syntax.Assign
	// substitutionEnd is where the outermost command substitution so far ends.
	substitutionEnd uint
}

// parse finds the secrets in code, and returns how much of it could be parsed.
func (f *finder) parse(code string, offset, depth int) (parsed int) {
	s := script{finder: f, code: code, offset: offset, depth: depth}
	// A fault in the parser must not cost the verdict. What the scanner found stays hidden.
	defer func() {
		if recover() != nil {
			parsed = 0
		}
	}()
	var statements []*syntax.Stmt
	parsed = len(code)
	syntax.NewParser().StmtsSeq(strings.NewReader(code))(func(statement *syntax.Stmt, err error) bool {
		switch {
		case err == nil:
			statements = append(statements, statement)
		case len(statements) == 0:
			parsed = 0
		default:
			parsed = int(statements[len(statements)-1].Pos().Offset())
		}
		return err == nil
	})
	// A here-document is only filled in once the rest of its line has been parsed.
	for _, statement := range statements {
		syntax.Walk(statement, s.visit)
	}
	// Going backwards follows a chain such as A=x; B=$A; TOKEN=$B.
	for _, assignment := range slices.Backward(s.assignments) {
		if name := assignment.Name.Value; IsSecretName(name) || f.holders[name] {
			s.hideWord(assignment.Value, 0)
			if assignment.Array != nil {
				for _, element := range assignment.Array.Elems {
					s.hideWord(element.Value, 0)
				}
			}
		}
	}
	return parsed
}

func (s *script) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Assign:
		if node.Name != nil {
			s.assignments = append(s.assignments, node)
		}
	case *syntax.CmdSubst:
		s.substitutionEnd = max(s.substitutionEnd, node.End().Offset())
	case *syntax.BinaryCmd:
		if node.Op == syntax.Pipe && s.readsSecret(s.words(node.Y)) {
			s.hidePrinted(node.X)
		}
	case *syntax.Stmt:
		s.hideRedirected(node)
		s.hideArguments(node)
	case *syntax.SglQuoted, *syntax.DblQuoted:
		s.parseNested(int(node.Pos().Offset())+1, int(node.End().Offset())-1)
	}
	return true
}

func (s *script) parseNested(start, end int) {
	if end <= start || s.depth == maxNesting {
		return
	}
	if code := s.code[start:end]; strings.Contains(code, " ") && (len(s.holders) > 0 || mayTakeSecret(code)) {
		s.parse(code, s.offset+start, s.depth+1)
	}
}

// hideRedirected hides here-documents, and secrets that come from or go to a redirect.
func (s *script) hideRedirected(statement *syntax.Stmt) {
	for _, redirect := range statement.Redirs {
		switch {
		case redirect.Hdoc != nil:
			s.hideDocument(redirect, s.words(statement))
		case redirect.Op == syntax.WordHdoc && s.readsSecret(s.words(statement)):
			s.hideWord(redirect.Word, 0)
		case (redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut) && isSecretFile(s.spelling(redirect.Word)):
			s.hidePrinted(statement)
		}
	}
}

// hideDocument leaves the substitutions in a here-document, and the body of one that a shell runs.
func (s *script) hideDocument(redirect *syntax.Redirect, command []string) {
	start, end := int(redirect.Hdoc.Pos().Offset()), min(int(redirect.Hdoc.End().Offset()), len(s.code))
	// The parser counts the closing line to the body.
	end = start + max(0, strings.LastIndexByte(s.code[start:max(start, end)], '\n'))
	if runsInput(command) {
		s.parseNested(start, end+1)
		return
	}
	kind := document
	if s.readsSecret(command) {
		kind = secretValue
	} else if redirect.Pos().Offset() < s.substitutionEnd {
		kind = quotedDocument
	}
	for _, part := range redirect.Hdoc.Parts {
		if _, runs := part.(*syntax.CmdSubst); runs {
			s.hideRange(s.offset+start, s.offset+int(part.Pos().Offset()), kind)
			start = int(part.End().Offset())
		}
	}
	s.hideRange(s.offset+start, s.offset+end, kind)
}

// hidePrinted hides what the echo and printf commands in node print.
func (s *script) hidePrinted(node syntax.Node) {
	syntax.Walk(node, func(node syntax.Node) bool {
		call, isCall := node.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 || !isAmong(call.Args[0].Lit(), "echo printf") {
			return true
		}
		for _, word := range call.Args[1:] {
			if spelling := s.spelling(word); !isAmong(spelling, `-n -e -ne -en -E -- %s %s\n`) {
				s.hideWord(word, assignedAt(spelling))
			}
		}
		return false
	})
}

// hideWord hides a word's literal text, but for its first bytes. Its variables count as holders of a secret.
func (s *script) hideWord(word *syntax.Word, keep int) {
	if word != nil {
		s.hideParts(word.Parts, &keep)
	}
}

func (s *script) hideParts(parts []syntax.WordPart, keep *int) {
	for _, part := range parts {
		start, end := int(part.Pos().Offset()), int(part.End().Offset())
		switch part := part.(type) {
		case *syntax.DblQuoted:
			s.hideParts(part.Parts, keep)
			continue
		case *syntax.SglQuoted:
			start, end = start+strings.IndexByte(s.code[start:], '\'')+1, end-1
		case *syntax.ParamExp:
			if part.Param != nil {
				s.noteHolder(part.Param.Value)
			}
			*keep = max(0, *keep-(end-start))
			continue
		case *syntax.Lit:
		default:
			s.hidePrinted(part)
			continue
		}
		kept := min(*keep, end-start)
		*keep -= kept
		s.hideRange(s.offset+start+kept, s.offset+end, secretValue)
	}
}

// words spells a simple command. It is empty for any other statement.
func (s *script) words(statement *syntax.Stmt) []string {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	if !isCall {
		return nil
	}
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i] = s.spelling(word)
	}
	return words
}

// spelling is a word as it is written, without the quotes around it.
func (s *script) spelling(word *syntax.Word) string {
	return strings.Trim(s.code[word.Pos().Offset():word.End().Offset()], `"'`)
}
