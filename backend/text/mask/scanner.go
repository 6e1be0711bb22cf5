package mask

import "strings"

// scan finds the secrets that any text gives away, by their form or by the name
// beside them. The hook links it, so it works by hand, in one pass.
func (f *finder) scan(text string) {
	s := scanner{text: text, finder: f}
	for s.at < len(text) {
		start, end := s.next()
		if end = start + beforeCode(text[start:end]); end > start {
			f.spans = append(f.spans, span{start: start, end: end})
			s.at = max(s.at, end)
		}
	}
}

// beforeCode is the length of a secret up to a substitution, which a mask must not hide.
func beforeCode(secret string) int {
	secret, _, _ = strings.Cut(secret, "`")
	secret, _, _ = strings.Cut(secret, "$(")
	return len(secret)
}

// scanner walks over words: runs of letters, digits, hyphens and underscores.
type scanner struct {
	*finder
	text string
	at   int
	// program is the latest word that names a program with short password flags.
	program string
}

// next passes one word, and returns the range of the secret that it is or announces, if any.
func (s *scanner) next() (start, end int) {
	start = s.skip(s.at, func(c byte) bool { return !isWord(c) })
	if s.program != "" && strings.ContainsAny(s.text[s.at:start], ";&|") {
		s.program = ""
	}
	s.at = s.skip(start, isWord)
	word, rest := s.text[start:s.at], s.text[s.at:]
	switch {
	case word == "":
		return 0, 0
	case strings.HasPrefix(rest, "://"):
		return s.urlPassword(s.at + len("://"))
	case word == "-----BEGIN":
		return s.privateKey()
	case strings.EqualFold(word, "identified"):
		return s.sqlPassword()
	case isWebhookHost(word, rest):
		return s.at + strings.IndexByte(rest, '/') + 1, s.skip(s.at, isBare)
	}
	if size := tokenSize(s.text[start:], word); size > 0 {
		return start, start + size
	}
	if passwordFlag(word) != 0 {
		s.program = word
	}
	if len(word) > 1 && word[0] == '-' && (word[1] != '-' || word == "--user") {
		if start, end := s.shortFlag(word); end > start {
			return start, end
		}
	}
	return s.namedValue(word)
}

// namedValue finds the value after a name, as in KEY=x, "key": "x", --key x and Bearer x.
func (s *scanner) namedValue(name string) (start, end int) {
	at := s.skip(s.skip(s.at, func(c byte) bool { return isQuote(c) || c == '\\' }), isBlank)
	if at == len(s.text) {
		return 0, 0
	}
	assigns := s.text[at] == '=' || s.text[at] == ':'
	switch {
	case assigns && isSecretHeader(name):
		return s.headerValue(s.skip(at+1, isBlank), s.at > len(name) && isQuote(s.text[s.at-len(name)-1]))
	case assigns && strings.HasSuffix(s.text[:s.at-len(name)], "${"):
		return s.defaultValue(name)
	case assigns && (IsSecretName(name) || isSignature(name)) && !s.isSentence(at):
		if at++; s.text[at-1] == ':' || at > s.at+1 {
			at = s.skip(at, isBlank)
		}
		return s.value(at)
	case s.text[at] == '(' && name == "PASSWORD":
		return s.value(at + 1)
	case assigns || at == s.at || !isBlank(s.text[s.at]) || s.text[at] == '-':
		return 0, 0
	case name[0] == '-' && IsSecretName(name):
		return s.value(at)
	case isQuote(s.text[at]) && (strings.EqualFold(name, "password") || name == "ConvertTo-SecureString"):
		return s.value(at)
	case strings.EqualFold(name, "bearer"):
		if start, end = s.value(at); strings.ContainsAny(s.text[start:end], "0123456789") {
			return start, end
		}
	}
	return 0, 0
}

// isSentence reports whether prose follows a colon, as in "reads the token: only you may" and "/run/token: No such file".
func (s *scanner) isSentence(colon int) bool {
	if !strings.HasPrefix(s.text[colon:], ": ") {
		return false
	}
	start := colon + len(": ")
	if end := s.skip(start, isLetter); end > start && s.endsPath(colon) {
		return end < len(s.text) && strings.IndexByte(" ',.", s.text[end]) >= 0
	}
	end := s.skip(start, func(c byte) bool { return 'a' <= c && c <= 'z' })
	return end+1 < len(s.text) && s.text[end] == ' ' && isLetter(s.text[end+1])
}

// endsPath reports whether an absolute path ends at a place. A key such as example.com/token is none.
func (s *scanner) endsPath(end int) bool {
	word := s.text[strings.LastIndexAny(s.text[:end], " \t\n")+1 : end]
	return strings.HasPrefix(word, "~/") || len(word) > 2 && (word[0] == '/' && word[1] != '/' || word[1:3] == ":/")
}

// defaultValue finds the x in ${TOKEN:-x} and ${TOKEN:=x}.
func (s *scanner) defaultValue(name string) (start, end int) {
	if rest := s.text[s.at:]; !IsSecretName(name) || !strings.HasPrefix(rest, ":-") && !strings.HasPrefix(rest, ":=") {
		return 0, 0
	}
	start, end = s.value(s.at + len(":-"))
	value, _, _ := strings.Cut(s.text[start:end], "}")
	return start, start + len(value)
}

// sqlPassword finds the x in IDENTIFIED BY 'x' and IDENTIFIED WITH plugin BY 'x'.
func (s *scanner) sqlPassword() (start, end int) {
	at := s.at
	for range len([...]string{"WITH", "plugin", "BY"}) {
		start = s.skip(at, func(c byte) bool { return c <= ' ' })
		at = s.skip(start, func(c byte) bool { return c > ' ' })
		if keyword := s.text[start:at]; strings.EqualFold(keyword, "by") || strings.EqualFold(keyword, "as") {
			start = s.skip(at, isBlank)
			// Within single quotes, the shell spells a quote '\'' or '"'"'.
			quotes := s.skip(start, func(c byte) bool { return isQuote(c) || c == '\\' })
			if quotes > start || keyword == "BY" {
				return s.value(max(start, quotes-1))
			}
			break
		}
	}
	return 0, 0
}

// value is the quoted or bare word at a place. One that only refers to a variable is no secret.
func (s *scanner) value(start int) (int, int) {
	if strings.HasPrefix(s.text[start:], `\"`) {
		start++
	}
	end := s.skip(start, isBare)
	if start < len(s.text) && isQuote(s.text[start]) {
		quote := s.text[start]
		// A quote that is followed by a space or an operator ends the text around the name.
		if start++; start < len(s.text) && strings.IndexByte(" ;&|)", s.text[start]) >= 0 {
			return 0, 0
		}
		end = s.skip(start, func(c byte) bool { return c != quote && c != '\n' })
		end = start + len(strings.TrimSuffix(s.text[start:end], `\`))
	}
	if end > start && (s.text[start] == '=' || s.isReference(s.text[start:end])) {
		return 0, 0
	}
	return start, end
}

// isReference reports whether a value in a secret's place starts with an expansion, and notes its variable.
func (s *scanner) isReference(value string) bool {
	name, expands := strings.CutPrefix(value, "$")
	if !expands || name != "" && strings.IndexByte("({_", name[0]) < 0 && !isLetter(name[0]) {
		return false
	}
	variable := scanner{text: strings.TrimPrefix(name, "{")}
	s.noteHolder(variable.text[:variable.skip(0, func(c byte) bool { return isWord(c) && c != '-' })])
	return true
}

// headerValue is the rest of a header, after its scheme.
func (s *scanner) headerValue(start int, quoted bool) (int, int) {
	start = s.skip(start, func(c byte) bool { return isQuote(c) || c == '\\' })
	if scheme := s.skip(start, isLetter); isScheme(s.text[start:scheme]) && strings.HasPrefix(s.text[scheme:], " ") {
		start = s.skip(scheme, isBlank)
	}
	end := s.skip(start, func(c byte) bool { return c != '\\' && (isBare(c) || quoted && !isQuote(c) && c != '\n') })
	if end > start && s.isReference(s.text[start:end]) {
		return 0, 0
	}
	return start, end
}

// urlPassword finds the password in user:password@host.
func (s *scanner) urlPassword(start int) (int, int) {
	authority := s.text[start:s.skip(start, func(c byte) bool { return c > ' ' && c != '/' && !isQuote(c) })]
	at, colon := strings.LastIndexByte(authority, '@'), strings.IndexByte(authority, ':')
	switch {
	case colon >= 0 && colon+1 < at && !s.isReference(authority[colon+1:at]):
		return start + colon + 1, start + at
	case colon < 0 && at > 0 && !strings.Contains(strings.ToLower(authority[:at]), "user") && s.isReference(authority):
		return 0, 0
	case (colon < 0 || colon > at) && at >= shortestToken && authority[0] != '$':
		return start, start + at
	default:
		return 0, 0
	}
}

// shortFlag finds the password in curl -u user:x, mysql -px and their kind.
func (s *scanner) shortFlag(word string) (start, end int) {
	flag := passwordFlag(s.program)
	switch {
	case flag == 'u' && (word == "--user" || word[len(word)-1] == flag):
		start = s.at
	case word[1] == flag:
		start = s.at - len(word) + len("-p")
	default:
		return 0, 0
	}
	if !joinsPassword(s.program) {
		start = s.skip(start, func(c byte) bool { return isBlank(c) || c == '=' })
	}
	start, end = s.value(start)
	if flag == 'u' {
		_, password, _ := strings.Cut(s.text[start:end], ":")
		if start = end - len(password); password != "" && s.isReference(password) {
			return 0, 0
		}
	}
	return start, end
}

// privateKey finds the body of a PEM block.
func (s *scanner) privateKey() (start, end int) {
	const header, longestLabel = "PRIVATE KEY", 40
	found := strings.Index(s.text[s.at:min(s.at+longestLabel, len(s.text))], header)
	if found < 0 {
		return 0, 0
	}
	start = s.skip(s.at+found, func(c byte) bool { return isLetter(c) || c == ' ' })
	start = s.skip(start, func(c byte) bool { return c == '-' })
	return start, s.skip(start, func(c byte) bool { return c != '-' && (isWord(c) || strings.IndexByte("+/=\\\r\n ", c) >= 0) })
}

func (s *scanner) skip(at int, holds func(byte) bool) int {
	for at < len(s.text) && holds(s.text[at]) {
		at++
	}
	return at
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isWord(c byte) bool   { return isLetter(c) || '0' <= c && c <= '9' || c == '_' || c == '-' }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' }

// isBare reports whether an unquoted value goes on. It stops before all that
// could start another command, so that a mask never hides one.
func isBare(c byte) bool { return c > ' ' && strings.IndexByte("\"'`;&|<>(),", c) < 0 }
