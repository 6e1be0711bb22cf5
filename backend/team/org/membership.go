package org

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/internal/fsys"
	"sayso/backend/store"
)

const (
	membershipVersion = 1
	// BriefFile exists in Sayso's folder while the person is a member. It is the copy that the
	// hook reads, and lacks the published files of WholeFile. Each stands in for the other.
	BriefFile = "organization.json"
	WholeFile = "organization-signed.json"
)

// Membership is what a member keeps of the organization that they joined.
type Membership struct {
	Source string `json:"source"`
	Key    string `json:"key"`
	Member string `json:"member"`
	// Checked is when the source was last asked, and Audited when its policy began to name its collector.
	Checked time.Time `json:"checked"`
	Audited time.Time `json:"audited,omitzero"`
	// Problem says why the last refresh was refused or failed.
	Problem string `json:"problem,omitempty"`
	// Policy is the last good one.
	Policy Policy `json:"policy"`
	// Signed is the file that Policy was read from. The brief copy lacks it.
	Signed string `json:"signed,omitempty"`
}

// ReadMembership returns the membership with its published files, or nil for a
// person who has joined nothing. With an error, it returns what is left of it, or nil.
func ReadMembership(home store.Home) (*Membership, error) {
	return readEither(home, WholeFile, BriefFile)
}

func readEither(home store.Home, name, spare string) (*Membership, error) {
	if _, err := os.Lstat(home.Path(BriefFile)); fsys.IsMissing(err) {
		return nil, nil
	}
	m, err := readSealed(home.Path(name))
	if err == nil {
		return m, nil
	}
	if m, _ = readSealed(home.Path(spare)); m == nil {
		return nil, fmt.Errorf("%w; run `sayso org leave`, and join again", err)
	}
	return m, fmt.Errorf("%w; run `sayso org refresh`", err)
}

// Write keeps both copies. The caller holds the lock of BriefFile.
func (m *Membership) Write(home store.Home) error {
	if err := writeSealed(home.Path(WholeFile), m); err != nil {
		return err
	}
	brief := *m
	brief.Signed, brief.Policy.Profiles, brief.Policy.Packs = "", nil, nil
	return writeSealed(home.Path(BriefFile), &brief)
}

// seal exposes an edit or damage at a small part of the cost of a signature check.
func seal(content string) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:])
}

func writeSealed(path string, m *Membership) error {
	content, err := json.Marshal(m)
	if err != nil {
		return err
	}
	text := fmt.Appendf(nil, `{"version":%d,"seal":"%s","membership":%s}`+"\n", membershipVersion, seal(string(content)), content)
	return store.WriteFile(path, text, 0o600)
}

func readSealed(path string) (*Membership, error) {
	text, err := store.ReadText(path)
	if err != nil {
		return nil, err
	}
	if err := store.CheckVersion(int(gjson.GetBytes(text, "version").Int()), membershipVersion); err != nil {
		return nil, &store.FileError{Path: path, Err: err}
	}
	content := gjson.GetBytes(text, "membership").Raw
	var m Membership
	if seal(content) != gjson.GetBytes(text, "seal").Str || json.Unmarshal([]byte(content), &m) != nil {
		return nil, &store.FileError{Path: path, Err: errors.New("this copy of the organization's policy was changed or damaged")}
	}
	return &m, nil
}
