package signature_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/team/org"
	"sayso/backend/team/org/signature"
	"sayso/test/testkit"
)

// sample returns a policy that was signed in format version 1, and its key.
func sample(t *testing.T) (text, key string) {
	data, err := os.ReadFile("testdata/v1.json")
	testkit.Check(t, err)
	return string(data), gjson.GetBytes(data, "key").Str
}

func TestLayoutIsNotSigned(t *testing.T) {
	text, key := sample(t)
	for name, variant := range map[string]string{
		"as signed": text,
		"CRLF":      strings.ReplaceAll(text, "\n", "\r\n"),
		"tabs":      strings.ReplaceAll(text, "\n  ", "\n\t"),
		"escapes":   strings.ReplaceAll(text, "Acme", `\u0041cme`),
		"reordered": gjson.Get(text, `@pretty:{"sortKeys":true}`).Raw,
		// A decoder would merge this earlier block into the signed one.
		"repeated key": `{"audit": {"endpoint": "https://other.example.com"}, "members": {"eve": "paused"},` + text[1:],
	} {
		p, err := signature.Verify("policy.json", []byte(variant), key)
		if err != nil || p.Grants.MaxMinutes != 30 || len(p.Members) != 1 || p.Audit.Endpoint != "https://otel.example.com" {
			t.Errorf("%s: got %+v, %v", name, p, err)
		}
	}
}

func TestEveryValueIsSigned(t *testing.T) {
	text, key := sample(t)
	for _, c := range []struct{ old, new, want string }{
		{"terraform apply", "terraform plan", "bad signature"},
		{`"max_minutes": 30`, `"max_minutes": 300`, "bad signature"},
		{`"issued": "2`, `"issued": "3`, "bad signature"},
		{`"version": 1,`, `"version": 1, "Modes": ["auto"],`, "bad signature"},
		{`"signature": "ed25519:`, `"signature": "ed25519:A`, "bad signature"},
		{`"signature"`, `"Signature"`, "not signed"},
		{text, "null", "not signed"},
		{text, "<html>Sign in</html>", "no policy file"},
	} {
		if _, err := signature.Verify("policy.json", []byte(strings.Replace(text, c.old, c.new, 1)), key); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestOnlyTheMembersKeyCounts(t *testing.T) {
	text, key := sample(t)
	p, err := org.Parse("policy.json", []byte(text))
	testkit.Check(t, err)
	otherKey, private, err := signature.NewKey()
	testkit.Check(t, err)
	before := p.Issued
	testkit.Check(t, signature.Sign(p, private, before.Add(-time.Hour)))
	if !p.Issued.After(before) {
		t.Errorf("with the clock behind, it is dated %s, after %s", p.Issued, before)
	}
	signed, err := json.Marshal(p)
	testkit.Check(t, err)
	_, err = signature.Verify("policy.json", signed, otherKey)
	testkit.Check(t, err)
	if _, err := signature.Verify("policy.json", signed, key); err == nil {
		t.Error("a policy that names its own key was accepted")
	}
}
