// Package fsys reads files that someone else may have put in the hook's way.
package fsys

import (
	"bytes"
	"fmt"
	"io"
)

// ReadFile reads a regular file of at most limit bytes. It refuses a pipe or a
// device, on which a read could wait for ever.
func ReadFile(path string, limit int64) ([]byte, error) {
	info, err := Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s is larger than the limit of %d KiB", path, limit>>10)
	}
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(file, limit))
	return data.Bytes(), err
}
