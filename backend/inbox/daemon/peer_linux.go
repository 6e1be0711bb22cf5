package daemon

import (
	"os"

	"golang.org/x/sys/unix"
)

func peerOfSocket(fd uintptr) (int, error) {
	peer, err := unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil {
		return 0, err
	}
	if int(peer.Uid) != os.Geteuid() {
		return 0, errOtherUser
	}
	return int(peer.Pid), nil
}
