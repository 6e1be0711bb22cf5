package remote

import (
	"context"
	"net/url"
	"path/filepath"
	"strings"
)

// IsLocalFile reports whether the place is a file on a disk or a share.
func (p *Place) IsLocalFile() bool {
	_, local := p.keeper.(file)
	return local
}

// OncePushed returns the address that a file in a git checkout has once it is committed and
// pushed to origin. It is empty for any other place.
func (p *Place) OncePushed(ctx context.Context) string {
	if !p.IsLocalFile() {
		return ""
	}
	checkout := &clone{ctx: ctx, dir: filepath.Dir(p.Address), env: gitEnvironment("", "")}
	folder := strings.TrimSpace(string(checkout.git("rev-parse", "--show-prefix")))
	origin := strings.TrimSpace(string(checkout.git("config", "--get", "remote.origin.url")))
	if checkout.err != nil {
		return ""
	}
	// The administrator's own credentials are not for the members.
	if address, err := url.Parse(origin); err == nil && isWeb(origin) {
		address.User = nil
		origin = address.String()
	}
	if !isRepository(origin) {
		origin = "git+" + origin
	}
	if path := folder + filepath.Base(p.Address); path != DefaultFile {
		return origin + "#" + path
	}
	return origin
}
