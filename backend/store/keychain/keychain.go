// Package keychain keeps named secrets in the system's keychain, or in files
// that only the user can read where the system has none. No call waits long.
package keychain

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/zalando/go-keyring"

	"sayso/backend/store"
)

// Token names the secret that a client needs in order to answer asks.
const Token = "token"

const service = "Sayso"

var (
	// ErrNotFound means that there is no secret of that name.
	ErrNotFound = errors.New("no such secret is stored")
	// ErrLocked means that the keychain did not answer in time, or stayed locked.
	ErrLocked = errors.New("the keychain is locked: unlock it and try again")

	errAbsent = errors.New("the system has no keychain")
)

// timeLimit bounds a call, since a locked keychain waits for its password for ever.
var timeLimit = 3 * time.Second

// Get returns a secret.
func Get(home store.Home, name string) (string, error) {
	if text, err := store.ReadText(File(home, name)); !errors.Is(err, fs.ErrNotExist) {
		return strings.TrimSpace(string(text)), err
	}
	secret, err := call(func() (string, error) { return keyring.Get(service, account(home, name)) })
	if errors.Is(err, errAbsent) {
		err = ErrNotFound
	}
	return secret, err
}

// Set stores a secret. Space around it is not kept.
func Set(home store.Home, name, secret string) error {
	_, err := call(func() (string, error) {
		return "", keyring.Set(service, account(home, name), strings.TrimSpace(secret))
	})
	switch {
	case errors.Is(err, errAbsent):
		return SetInFile(home, name, secret)
	case err != nil:
		return err
	default:
		return removeFile(home, name)
	}
}

// SetInFile stores a secret in its file, whether or not there is a keychain.
func SetInFile(home store.Home, name, secret string) error {
	// A file that is replaced keeps its mode, which may have been widened.
	_ = os.Chmod(File(home, name), 0o600)
	return store.WriteFile(File(home, name), []byte(strings.TrimSpace(secret)+"\n"), 0o600)
}

// Delete removes a secret, if there is one.
func Delete(home store.Home, name string) error {
	_, err := call(func() (string, error) { return "", keyring.Delete(service, account(home, name)) })
	if errors.Is(err, errAbsent) || errors.Is(err, ErrNotFound) {
		err = nil
	}
	return errors.Join(err, removeFile(home, name))
}

// File is where a secret lies when it is not in the keychain.
func File(home store.Home, name string) string {
	if name == Token {
		return home.Path(Token)
	}
	return home.Path("secrets-" + url.QueryEscape(name))
}

func removeFile(home store.Home, name string) error {
	if err := os.Remove(File(home, name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// account keeps the secrets of two homes apart.
func account(home store.Home, name string) string { return name + " for " + home.Dir() }

func call(operation func() (string, error)) (string, error) {
	type result struct {
		secret string
		err    error
	}
	done := make(chan result, 1)
	go func() {
		if !present() {
			done <- result{err: errAbsent}
			return
		}
		secret, err := operation()
		done <- result{secret, err}
	}()
	select {
	case <-time.After(timeLimit):
		return "", ErrLocked
	case r := <-done:
		switch {
		case errors.Is(r.err, keyring.ErrNotFound):
			return "", ErrNotFound
		case r.err == nil, errors.Is(r.err, errAbsent), errors.Is(r.err, keyring.ErrSetDataTooBig):
			return r.secret, r.err
		default:
			return "", fmt.Errorf("%w (%w)", ErrLocked, r.err)
		}
	}
}
