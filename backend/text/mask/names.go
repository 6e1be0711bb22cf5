package mask

import "strings"

// IsSecretName reports whether a variable, key or flag of this name is meant for
// a credential. Masking and the analysis of commands both go by it.
func IsSecretName(name string) bool {
	bare := strings.TrimLeft(name, "$-")
	if bare == "KEY" || bare == "PASS" || strings.HasPrefix(name, "-") && strings.EqualFold(bare, "pass") {
		return true
	}
	// People put anything after the secret in a variable's name, as in API_KEY_OPENAI.
	// In code and flags that is mostly something else, as in token_start.
	isVariable := bare == strings.ToUpper(bare)
	for rest := strings.ToLower(bare); rest != ""; {
		var part string
		rest, part = cutLastPart(rest)
		if _, before := cutLastPart(rest); namesSecret(before, part) {
			return true
		}
		if isAmong(part, attributes) || !isVariable && !isAmong(part, variants) {
			return false
		}
	}
	return false
}

const (
	// attributes end the name of something about a secret, as in TOKEN_FILE.
	attributes = "file files path dir url uri endpoint host port sock socket name names id ids arn type kind mode method provider " +
		"header prefix format algorithm alg version count limit budget size length len ttl age days seconds expiry expires expiration lifetime " +
		"enabled disabled required set stdin env var cmd command helper store backend user username email domain scope scopes issuer audience"
	// variants tell one secret from others of its kind, as in stripe_key_live.
	variants = "live test prod production dev staging local old new base b64 base64 hex json value string"
	// switches start the name of a setting, as in SKIP_AUTH.
	switches = "no not skip use with has is need needs require enable disable show max min next page"
	// plainKeys are the kinds of key that open nothing.
	plainKeys = "public pub publishable anon site host ssh gpg cache sort primary foreign partition range hash row map index lookup query group " +
		"object s3 bucket redis state storage lock idempotency routing project issue ticket jira config setting env hot leader prefix"
)

// namesSecret reports whether a part of a name, after the part before it, stands for a secret.
func namesSecret(before, part string) bool {
	if isAmong(before, switches) {
		return false
	}
	switch part {
	case "key":
		return before != "" && !isAmong(before, plainKeys)
	case "pwd":
		return before != "" && !isAmong(before, "old orig original prev saved start current")
	case "pass":
		return before != "" && !isAmong(before, "first second last all total tests proxy")
	case "pat", "auth", "pw":
		return before != ""
	case "credentials":
		return before != "application" // GOOGLE_APPLICATION_CREDENTIALS is a path.
	}
	for ending := range strings.SplitSeq(secretEndings, " ") {
		if strings.HasSuffix(part, ending) {
			return true
		}
	}
	return false
}

// secretEndings also end a part that is written as one word, as in PGPASSWORD and authToken.
const secretEndings = "password passwd passphrase secret token credential credentials " +
	"apikey accesskey secretkey privatekey accountkey masterkey authkey sshpass storepass keypass requirepass passin passout"

// cutLastPart splits a name at its last separator. The part comes without the number that may end it.
func cutLastPart(name string) (rest, part string) {
	at := strings.LastIndexAny(name, "_-.")
	rest, part = name[:max(at, 0)], name[at+1:]
	if isAmong(part, "s3 b64 base64") {
		return rest, part
	}
	return rest, strings.TrimRight(part, "0123456789")
}

// isAmong reports whether word is one of a list's, which are separated by spaces.
func isAmong(word, list string) bool {
	if word == "" || !strings.Contains(list, word) {
		return false
	}
	for listed := range strings.SplitSeq(list, " ") {
		if listed == word {
			return true
		}
	}
	return false
}
