package install

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// Record is the installation in one folder of one agent.
type Record struct {
	Agent string `json:"agent"`
	// Dir is the folder of the agent's settings, which a later environment may not name.
	Dir          string `json:"dir"`
	PromptsEnded bool   `json:"prompts_ended,omitempty"`
	// Originals are the files as they were before setup first changed them, by path.
	Originals map[string]Original `json:"originals,omitempty"`
	// Folders were created by setup, the deepest first.
	Folders []string `json:"folders,omitempty"`
	// Replaced holds the earlier value of each setting that setup changed, or null where there was none.
	Replaced map[string]json.RawMessage `json:"replaced,omitempty"`
	// Trusted holds the hash that the agent last trusted for each event, where it runs only trusted hooks.
	Trusted map[string]string `json:"trusted,omitempty"`
	// Listed holds the entries that setup added to each list, such as the rules that an agent mirrors.
	Listed map[string][]string `json:"listed,omitempty"`
}

// Original is a file as it was before setup first changed it.
type Original struct {
	// Backup is the name of its copy, or "" where there was no file.
	Backup string `json:"backup,omitempty"`
	// Rest is the digest of what setup wrote, less Sayso's entries. While the
	// file still gives this digest, nobody else has changed it.
	Rest string `json:"rest"`
}

// Digest is the SHA-256 of content, in hex.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// Put sets an entry of a map that may be nil.
func Put[V any](entries *map[string]V, key string, value V) {
	if *entries == nil {
		*entries = map[string]V{}
	}
	(*entries)[key] = value
}
