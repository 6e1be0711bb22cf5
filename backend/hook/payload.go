package hook

import (
	"bytes"
	"fmt"
	"io"
	"runtime/debug"
)

const (
	// maxPayload leaves room for a file of 50 MB with its JSON escapes.
	maxPayload = 256 << 20
	// maxGrown is how much is read into a buffer that grows, and so is copied on the way.
	maxGrown = 8 << 20
)

func readPayload(stdin io.Reader) ([]byte, error) {
	payload := bytes.NewBuffer(make([]byte, 0, 4<<10))
	_, err := payload.ReadFrom(io.LimitReader(stdin, maxGrown))
	if err == nil && payload.Len() == maxGrown {
		// Room for the largest payload takes memory only as far as it is filled.
		payload = bytes.NewBuffer(append(make([]byte, 0, maxPayload+1+bytes.MinRead), payload.Bytes()...))
		debug.FreeOSMemory()
		_, err = payload.ReadFrom(io.LimitReader(stdin, maxPayload+1-maxGrown))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("the payload could not be read: %w", err)
	case payload.Len() > maxPayload:
		return nil, fmt.Errorf("the payload is larger than the limit of %d MiB", maxPayload>>20)
	}
	return payload.Bytes(), nil
}
