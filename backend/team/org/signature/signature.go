// Package signature signs and verifies policy files with Ed25519. A signature
// covers the file's values and not its layout, so it survives a change of line
// endings or indentation.
package signature

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"sayso/backend/team/org"
)

const (
	prefix = "ed25519:"
	// purpose keeps a signature from being valid for anything but a policy.
	purpose = "sayso policy\n"
)

func encode(data []byte) string { return prefix + base64.RawURLEncoding.EncodeToString(data) }

func decode(text string, size int) ([]byte, bool) {
	data, err := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(strings.TrimSpace(text), prefix))
	return data, err == nil && len(data) == size
}

// NewKey returns the two halves of a new signing key.
func NewKey() (public, private string, err error) {
	publicKey, privateKey, err := ed25519.GenerateKey(nil)
	if err != nil {
		return "", "", err
	}
	return encode(publicKey), encode(privateKey.Seed()), nil
}

// PublicKey checks a public key as a person typed it, and returns its one spelling.
func PublicKey(text string) (string, error) {
	key, ok := decode(text, ed25519.PublicKeySize)
	if !ok {
		return "", fmt.Errorf("%q is no public key: your administrator has one that starts with %s", text, prefix)
	}
	return encode(key), nil
}

// Sign signs a policy, and dates it after its last signature even where the clock is behind.
func Sign(p *org.Policy, private string, now time.Time) error {
	seed, ok := decode(private, ed25519.SeedSize)
	if !ok {
		return errors.New("the signing key in the keychain is damaged")
	}
	key := ed25519.NewKeyFromSeed(seed)
	issued := now.UTC().Truncate(time.Millisecond)
	if !issued.After(p.Issued) {
		issued = p.Issued.Add(time.Millisecond)
	}
	p.Key, p.Issued = encode(key[ed25519.SeedSize:]), issued
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	content, _, err := split(text)
	if err != nil {
		return err
	}
	p.Signature = encode(ed25519.Sign(key, []byte(purpose+string(content))))
	return nil
}

// Verify returns the policy in text if the key signed it. Location names the text in errors.
func Verify(location string, text []byte, public string) (*org.Policy, error) {
	content, signature, err := split(text)
	if err != nil {
		return nil, fmt.Errorf("what %s holds is no policy file: %w", location, err)
	}
	if signature == "" {
		return nil, fmt.Errorf("the policy at %s is not signed: its administrator has to run `sayso org sign`", location)
	}
	key, keyOK := decode(public, ed25519.PublicKeySize)
	proof, _ := decode(signature, ed25519.SignatureSize)
	if !keyOK || !ed25519.Verify(key, []byte(purpose+string(content)), proof) {
		return nil, fmt.Errorf("the policy at %s has a bad signature: it was changed after signing, or signed with another key", location)
	}
	// Only what was verified is read, so a repeated key cannot slip a value past the signature.
	p, err := org.Parse(location, content)
	if err != nil {
		return nil, err
	}
	p.Signature = signature
	return p, nil
}

// split returns a file's signature, and the rest as compact JSON with sorted keys.
func split(text []byte) (content []byte, signature string, err error) {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return nil, "", err
	}
	signature, _ = fields["signature"].(string)
	delete(fields, "signature")
	content, err = json.Marshal(fields)
	return content, signature, err
}
