package hugepage

import "golang.org/x/sys/unix"

// CacheProgram acts only in a process that had to read the program from disk, as the first one after a restart does.
// It takes some milliseconds there. Where the kernel or the file system cannot do it, nothing changes.
func CacheProgram() {
	var usage unix.Rusage
	if unix.Getrusage(unix.RUSAGE_SELF, &usage) != nil || usage.Majflt == 0 {
		return
	}
	program, err := unix.Open("/proc/self/exe", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer unix.Close(program)
	var stat unix.Stat_t
	if unix.Fstat(program, &stat) != nil {
		return
	}
	// Older kernels collapse only what is mapped to be run.
	if pages, err := unix.Mmap(program, 0, int(stat.Size), unix.PROT_READ|unix.PROT_EXEC, unix.MAP_PRIVATE); err == nil {
		_ = unix.Madvise(pages, unix.MADV_COLLAPSE)
		_ = unix.Munmap(pages)
	}
}
