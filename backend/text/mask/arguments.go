package mask

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/text/dotenv"
)

// Where commands take a secret that no name announces. The words are those that many programs share.
const (
	// stores are the words of a command that keeps whatever value it is given as a secret.
	stores = "secret secrets secrets:set user-secrets secretsmanager keyvault put-parameter vault bao --secret config:set env:set"
	// valueFlags give such a command its value.
	valueFlags = "--body -b --value --secret-string --secret-binary --data --from-literal"
	// setters are followed by a name and its value.
	setters = "set setx setenv SET config add put env:set"
	// prompters read a secret from their input.
	prompters = "login chpasswd passwd htpasswd smbpasswd secret-tool keyring pass gopass --with-token --passphrase-fd --stdin-pass"
	// announcers are followed by a secret.
	announcers = "AUTH authtoken add-authtoken"
)

// mayTakeSecret spares most commands the parser. It holds for all that the lists above can match.
func mayTakeSecret(code string) bool {
	lower := strings.ToLower(code)
	for hint := range strings.FieldsSeq("<< secret vault bao parameter :set login pass key token auth credential pw pat sudo env") {
		if strings.Contains(lower, hint) {
			return true
		}
	}
	return false
}

func hasAny(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return isAmong(word, list) })
}

// storesSecret tells "gh secret set" from "grep secret" and "kubectl get secret".
func storesSecret(words []string) bool {
	const verbs = "set put create add update edit write patch secrets:set config:set env:set put-parameter create-secret put-secret-value update-secret"
	return hasAny(words, stores) && hasAny(words, verbs) && words[0] != "git"
}

// readsSecret also holds for the commands that put their input where a secret belongs.
func (s *script) readsSecret(words []string) bool {
	return TakesSecret(words) || slices.ContainsFunc(words, func(word string) bool {
		return words[0] == "tee" && isSecretFile(word) || words[0] == "read" && (IsSecretName(word) || s.holders[word])
	})
}

// TakesSecret reports whether a command is meant to be given a secret on its input.
func TakesSecret(words []string) bool {
	if len(words) == 0 || isAmong(words[0], "grep rg sed awk") {
		return false
	}
	for i, word := range words {
		flag, fromInput := strings.CutSuffix(word, "-stdin")
		switch {
		case fromInput && IsSecretName(flag), isAmong(word, prompters):
			return true
		case i > 0 && isAmong(words[i-1]+":"+word, "sudo:-S sudo:-kS sudo:--stdin env:add"):
			return true
		}
	}
	return storesSecret(words)
}

// runsInput reports whether a command is a shell that runs its input.
func runsInput(words []string) bool {
	for _, word := range slices.Backward(words) {
		if !strings.HasPrefix(word, "-") {
			return isAmong(path.Base(word), "sh bash zsh dash")
		}
	}
	return false
}

// isSecretFile reports whether a file's name says that it holds secrets.
func isSecretFile(file string) bool {
	name := path.Base(file)
	return dotenv.IsFile(file) || isAmong(name, ".pgpass .netrc") ||
		IsSecretName(strings.TrimSuffix(name, ".txt")) || isAmong(path.Base(path.Dir(file)), "secrets .secrets")
}

// hideArguments hides the secrets among the words of a simple command.
func (s *script) hideArguments(statement *syntax.Stmt) {
	words := s.words(statement)
	stored, setting := storesSecret(words), false
	for i := 1; i < len(words); i++ {
		setting = setting || isAmong(words[i-1], setters)
		if keep, isSecret := secretArgument(words, i, stored, setting); isSecret {
			s.hideWord(statement.Cmd.(*syntax.CallExpr).Args[i], keep)
		}
	}
}

// secretArgument reports whether words[i] holds a secret, and how many bytes come before it.
// Stored is set for a command that stores secrets, and setting after a word such as "set".
func secretArgument(words []string, i int, stored, setting bool) (keep int, isSecret bool) {
	word, before, isLast := words[i], words[i-1], i == len(words)-1
	name, value, assigns := strings.Cut(word, "=")
	switch {
	case name == "--from-literal" && assigns:
		return len(name+"=") + assignedAt(strings.TrimLeft(value, `"'`)), true
	case assigns && (IsSecretName(name) && !strings.ContainsAny(name, " \n?") || stored && isAmong(name, valueFlags)):
		return len(name + "="), !isAmong(words[0], "grep rg sed awk")
	case strings.HasPrefix(word, "-"):
		return 0, false
	case before == "--from-literal", stored && assignedAt(word) > 0 && !isAmong(before, valueFlags):
		return assignedAt(word), true
	case stored && isAmong(before, valueFlags), isAmong(before, announcers) && !hasAny(words[:1], "grep rg echo"):
		return 0, true
	case setting && !isAmong(before, stores) && IsSecretName(before[strings.LastIndexAny(before, "/:")+1:]):
		return 0, words[0] != "git" || words[1] == "config"
	case isLast && i >= 3 && words[i-2] == "set" && stored && !strings.HasPrefix(before, "-"):
		return 0, true
	default:
		return 0, isLast && endsWithPassword(words)
	}
}

// endsWithPassword reports whether a command takes a password as its last operand.
func endsWithPassword(words []string) bool {
	before := words[len(words)-2]
	switch words[0] {
	case "htpasswd":
		return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") && strings.Contains(word, "b") })
	case "vault", "bao":
		return before == "login" || before == "unseal"
	case "mysqladmin":
		return before == "password"
	case "rabbitmqctl":
		return hasAny(words, "add_user change_password")
	default:
		return false
	}
}

// assignedAt is where the value starts in a word such as NAME=value, or zero.
func assignedAt(word string) int {
	s := scanner{text: word}
	end := s.skip(0, func(c byte) bool { return isWord(c) || c == '.' })
	// Base64 ends with equals signs too.
	if rest := word[end:]; end > 0 && strings.HasPrefix(rest, "=") && strings.Trim(rest, "=") != "" {
		return end + 1
	}
	return 0
}
