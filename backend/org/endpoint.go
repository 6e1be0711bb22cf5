package org

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// CheckEndpoint refuses an address to which a token or a decision would travel
// in the clear. The empty address, which means none, passes. It does without
// net/url, whose start-up work the hook would pay for.
func CheckEndpoint(address string) error {
	scheme, rest, _ := strings.Cut(strings.ToLower(address), "://")
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	host := authority
	if before, found := strings.CutSuffix(strings.TrimRight(authority, "0123456789"), ":"); found {
		host = before
	}
	switch {
	case address == "":
		return nil
	case strings.Contains(authority, "@"):
		return errors.New("an address may hold no password or token: leave it out, and keep a bearer token with `sayso org token`")
	case host == "" || strings.ContainsAny(address, " \t\r\n") || scheme != "https" && scheme != "http":
		return fmt.Errorf("%q is no address: use one that starts with https://", address)
	case scheme == "http" && !slices.Contains([]string{"localhost", "127.0.0.1", "[::1]"}, host):
		return fmt.Errorf("%s is not encrypted: use https://, since http:// serves only for localhost", address)
	default:
		return nil
	}
}
