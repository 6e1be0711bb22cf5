package mask

import "strings"

// shortestToken is the least length of a word that counts as a token by its form.
const shortestToken = 20

// tokenPrefixes start the tokens of well-known services.
var tokenPrefixes = [...]string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "gldt-", "glrt-", "glptt-", "ATATT", "ATBB",
	"sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "gsk_", "xai-", "pplx-", "r8_", "hf_", "nvapi-",
	"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xapp-", "AKIA", "ASIA", "AIza", "GOCSPX-",
	"npm_", "pypi-", "rubygems_", "dckr_pat_", "dop_v1_", "doo_v1_", "shpat_", "shpss_", "sbp_", "nfp_", "dapi",
	"lin_api_", "ntn_", "sntrys_", "sntryu_", "glsa_", "glc_", "tskey-", "pul-", "PMAK-", "AGE-SECRET-KEY-",
}

// dottedPrefixes start tokens that have several parts: JSON Web Tokens, Google, SendGrid, Vault and Doppler.
var dottedPrefixes = [...]string{"eyJ", "ya29.", "SG.", "hvs.", "hvb.", "dp.st.", "dp.pt."}

// tokenSize is the length of the token that text starts with, or 0. Word is its first word.
func tokenSize(text, word string) int {
	for _, prefix := range &dottedPrefixes {
		if text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			s := scanner{text: text}
			if size := s.skip(0, func(c byte) bool { return isWord(c) || c == '.' }); size >= shortestToken {
				return size
			}
		}
	}
	if len(word) >= shortestToken {
		for _, prefix := range &tokenPrefixes {
			// Lower-case words with separators are a name, such as npm_config_registry_url.
			if rest, found := strings.CutPrefix(word, prefix); found && !isName(rest) {
				return len(word)
			}
		}
	}
	return 0
}

func isName(word string) bool {
	return strings.ContainsAny(word, "-_") && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz-_") == ""
}

// isSignature reports whether a parameter of this name makes a URL open by itself.
func isSignature(name string) bool {
	return name == "sig" || strings.HasSuffix(strings.ToLower(name), "signature")
}

func isSecretHeader(name string) bool {
	return strings.EqualFold(name, "authorization") || strings.EqualFold(name, "proxy-authorization") || strings.EqualFold(name, "cookie")
}

// isWebhookHost reports whether a word starts an address whose path is its secret.
func isWebhookHost(word, rest string) bool {
	return word == "hooks" && strings.HasPrefix(rest, ".slack.com/") || word == "discord" && strings.HasPrefix(rest, ".com/api/webhooks/")
}

func isScheme(word string) bool {
	switch strings.ToLower(word) {
	case "bearer", "basic", "token", "digest", "negotiate", "bot", "apikey", "key", "oauth":
		return true
	default:
		return false
	}
}

// passwordFlag is the one-letter flag by which a program takes a password, or 0.
func passwordFlag(program string) byte {
	switch program {
	case "mongo", "mongosh", "mongodump", "mongorestore", "sshpass", "login":
		return 'p'
	case "redis-cli":
		return 'a'
	case "sqlcmd", "bcp", "zip", "unzip", "mosquitto_pub", "mosquitto_sub":
		return 'P'
	case "add-generic-password", "add-internet-password", "ldapsearch", "ldapadd", "ldapmodify", "ldapdelete":
		return 'w'
	case "ssh-keygen":
		return 'N'
	case "curl":
		return 'u'
	}
	if joinsPassword(program) {
		return 'p'
	}
	return 0
}

// joinsPassword reports whether a program takes its password only in the same word as the flag.
func joinsPassword(program string) bool {
	return strings.HasPrefix(program, "mysql") || strings.HasPrefix(program, "mariadb") || isAmong(program, "7z 7za 7zz rar unrar")
}
