package sandbox

import (
	"fmt"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"sayso/backend/action"
)

// The versions of Landlock that brought what the sandbox uses. Before the first
// of them, no file could be moved between folders, which git needs.
const (
	abiRefer    = 2
	abiTruncate = 3
	abiSockets  = 9
)

const (
	readRights = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX
	fileRights = readRights | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	workRights = fileRights | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE | unix.LANDLOCK_ACCESS_FS_REFER |
		unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_SYM |
		unix.LANDLOCK_ACCESS_FS_MAKE_SOCK | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO
	// deviceRights are granted nowhere, since a new device file would lead to a disk.
	deviceRights = unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK
)

func landlockVersion() int {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(version)
}

// Status says whether this machine can confine commands.
func Status() State {
	switch version := landlockVersion(); {
	case version < abiRefer:
		return State{Detail: "There is no sandbox: it needs Linux 5.19 or later with Landlock switched on. " + unconfined}
	case version < abiTruncate:
		return State{true, "Landlock", confined + " Before Linux 6.2, Landlock cannot stop a program from emptying a file."}
	default:
		return State{true, "Landlock", confined}
	}
}

// confine restricts only its own thread, which is all that the exec keeps.
func confine(b Bounds, program string, argv []string) error {
	rules, err := newRuleset()
	if err != nil {
		return fmt.Errorf("landlock: %w", err)
	}
	rules.grantAround("/", b.Hidden, readRights)
	for _, file := range b.Writable {
		rules.grantAround(file, []string{b.Home}, workRights)
	}
	runtime.LockOSThread()
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("no_new_privs: %w", err)
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, rules.fd, 0, 0); errno != 0 {
		return fmt.Errorf("landlock: %w", errno)
	}
	return syscall.Exec(program, argv, os.Environ())
}

type ruleset struct {
	fd      uintptr
	handled uint64
}

func newRuleset() (*ruleset, error) {
	attr := unix.LandlockRulesetAttr{Handled_access_fs: workRights | deviceRights}
	version := landlockVersion()
	if version < abiTruncate {
		attr.Handled_access_fs &^= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version < abiSockets {
		attr.Handled_access_fs &^= unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX
	}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return nil, errno
	}
	return &ruleset{fd, attr.Handled_access_fs}, nil
}

// grantAround grants rights on all of file but the exceptions. Landlock cannot
// take a grant back, so a folder that holds an exception is granted entry by entry.
func (r *ruleset) grantAround(file string, exceptions []string, rights uint64) {
	var inside, names []string
	for _, exception := range exceptions {
		if below, within := action.Below(file, exception); within {
			name, _, _ := strings.Cut(below, "/")
			inside, names = append(inside, exception), append(names, name)
		}
	}
	if len(inside) == 0 {
		r.grant(unix.AT_FDCWD, file, rights)
		return
	}
	if slices.Contains(inside, file) {
		return
	}
	slices.Sort(names)
	for _, name := range slices.Compact(slices.Clone(names)) {
		r.grantAround(path.Join(file, name), inside, rights)
	}
	fd, err := unix.Open(file, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	folder := os.NewFile(uintptr(fd), file)
	defer folder.Close()
	entries, _ := folder.Readdirnames(0)
	for _, name := range entries {
		if !slices.Contains(names, name) {
			r.grant(fd, name, rights)
		}
	}
}

// grant passes over what is missing or out of reach, which only leaves less
// allowed. On a symlink it grants nothing, as the target has a place of its own.
func (r *ruleset) grant(folder int, name string, rights uint64) {
	fd, err := unix.Openat(folder, name, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(fd)
	// The kernel refuses a folder's rights on a file.
	if !r.add(fd, rights) {
		r.add(fd, rights&fileRights)
	}
}

func (r *ruleset) add(fd int, rights uint64) bool {
	attr := unix.LandlockPathBeneathAttr{Allowed_access: rights & r.handled, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, r.fd, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&attr)), 0, 0, 0)
	return errno == 0
}
