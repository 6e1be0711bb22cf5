package daemon

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"

	"sayso/backend/inbox/ipc"
	"sayso/backend/store/keychain"
)

var errOtherUser = fmt.Errorf("%w: the caller is another user", ipc.ErrRefused)

// newToken makes and stores this daemon's token. Clients read it for each answer.
func (d *Daemon) newToken() string {
	token := rand.Text()
	err := keychain.Set(d.home, keychain.Token, token)
	if errors.Is(err, keychain.ErrLocked) {
		d.inbox.Notify("token", "The keychain is locked, so the token for answering is kept in "+keychain.File(d.home, keychain.Token)+
			". It moves to the keychain when Sayso next starts with the keychain unlocked.")
		err = keychain.SetInFile(d.home, keychain.Token, token)
	}
	if err != nil {
		d.inbox.Notify("token", "The token for answering could not be stored, so only the program that hosts the daemon can answer: "+err.Error())
	}
	return token
}

// authorize lets only the person answer.
func (d *Daemon) authorize(r *request) error {
	if err := ipc.CheckPerson(d.home, r.peer); err != nil {
		return err
	}
	if subtle.ConstantTimeCompare([]byte(r.Token), []byte(d.token())) != 1 {
		return ipc.ErrToken
	}
	return nil
}

// peerOf returns the pid at the other end, or an error if that is another user's.
func peerOf(stream *net.UnixConn) (pid int, err error) {
	raw, err := stream.SyscallConn()
	if err != nil {
		return 0, err
	}
	controlErr := raw.Control(func(fd uintptr) { pid, err = peerOfSocket(fd) })
	return pid, errors.Join(controlErr, err)
}
