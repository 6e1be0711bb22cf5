package job

import "sync"

const tailSize = 8 << 10

// Tail keeps the end of a command's output. It can be read while the command runs.
type Tail struct {
	lock sync.Mutex
	text []byte
}

func (t *Tail) Write(text []byte) (int, error) {
	t.lock.Lock()
	defer t.lock.Unlock()
	t.text = append(t.text, text...)
	t.text = t.text[max(0, len(t.text)-tailSize):]
	return len(text), nil
}

func (t *Tail) String() string {
	t.lock.Lock()
	defer t.lock.Unlock()
	return string(t.text)
}
