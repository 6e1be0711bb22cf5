package fsys

import "os"

// IsMissing reports whether the error of a call to the system says that there is no such file.
// Unlike errors.Is, it spares the hook the method tables that the runtime would have to build.
func IsMissing(err error) bool { return os.IsNotExist(err) }
