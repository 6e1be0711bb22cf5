package policy

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/mask"
)

// Secrets finds the secrets in the call that the verdict is about.
func (v *Verdict) Secrets(call *action.Call) *mask.Secrets {
	if v.secrets == nil {
		v.secrets = mask.InCall(call, v.actions())
	}
	return v.secrets
}

// conceal takes a call's secrets out of its needs, which go into the history, saved actions and notifications.
func conceal(needs []Need, secrets *mask.Secrets) {
	for i := range needs {
		needs[i].conceal(secrets)
	}
}

func (n *Need) conceal(secrets *mask.Secrets) {
	n.What, n.Reason = secrets.Text(n.What), secrets.Text(n.Reason)
	for i := range n.Scopes {
		scope := &n.Scopes[i]
		if scope.Name == ScopeExact {
			continue
		}
		if scope.Label = secrets.Text(scope.Label); secrets.In(scope.Key) {
			scope.Key = sealed(scope.Key)
		}
	}
	// A rule has to spell what it matches.
	if n.Suggested != nil && secrets.In(n.Suggested.Match) {
		n.Suggested = nil
	}
}

const sealedPrefix = "sha256 "

// sealed stands for a key that holds a secret.
func sealed(key string) string {
	if strings.HasPrefix(key, sealedPrefix) && len(key) == len(sealedPrefix)+2*sha256.Size {
		return key
	}
	sum := sha256.Sum256([]byte(key))
	return sealedPrefix + hex.EncodeToString(sum[:])
}

// is compares scopes. A key may be sealed in one call and not in another, where no name gave its secret away.
func (s Scope) is(other Scope) bool {
	if s.Name != other.Name {
		return false
	}
	eitherSealed := strings.HasPrefix(s.Key, sealedPrefix) || strings.HasPrefix(other.Key, sealedPrefix)
	return s.Key == other.Key || eitherSealed && sealed(s.Key) == sealed(other.Key)
}
