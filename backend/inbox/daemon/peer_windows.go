package daemon

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// getPeerPID is SIO_AF_UNIX_GETPEERPID in afunix.h.
const getPeerPID = windows.IOC_OUT | windows.IOC_VENDOR | 256

func peerOfSocket(fd uintptr) (int, error) {
	var pid, size uint32
	if err := windows.WSAIoctl(windows.Handle(fd), getPeerPID, nil, 0, (*byte)(unsafe.Pointer(&pid)), uint32(unsafe.Sizeof(pid)), &size, nil, 0); err != nil {
		return 0, err
	}
	peer, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return 0, errOtherUser
	}
	defer windows.CloseHandle(peer)
	var token windows.Token
	if err := windows.OpenProcessToken(peer, windows.TOKEN_QUERY, &token); err != nil {
		return 0, errOtherUser
	}
	defer token.Close()
	theirs, err := token.GetTokenUser()
	if err != nil {
		return 0, err
	}
	ours, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return 0, err
	}
	if !theirs.User.Sid.Equals(ours.User.Sid) {
		return 0, errOtherUser
	}
	return int(pid), nil
}
