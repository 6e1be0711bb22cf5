package history

import (
	"bytes"
	"errors"

	bolt "go.etcd.io/bbolt"
)

// indexVersion grows when newRow would make other rows of the same records.
// Rows of an older version can still be read, and the records are never changed.
const indexVersion = 1

// reindexBlocks is how many blocks one transaction takes, which bounds its memory.
const reindexBlocks = 64

// reindex makes the rows anew from their records. One that was cut short goes on where it ended.
func (h *History) reindex() error {
	lock, err := h.home.Lock(fileName)
	if err != nil {
		return err
	}
	defer lock.Close()
	return h.use(false, func(db *bolt.DB) (err error) {
		for done := false; !done && err == nil; {
			err = db.Update(func(tx *bolt.Tx) error {
				t, err := h.openTables(tx)
				if err != nil {
					return err
				}
				if done = !t.isStale(); done {
					return nil
				}
				return t.reindexSome()
			})
		}
		return err
	})
}

func (t *tables) isStale() bool { return t.counter(indexKey) < indexVersion }

func (t *tables) reindexSome() error {
	next, size := t.counter(reindexKey), t.counter(bytesKey)
	for range reindexBlocks {
		at, old := t.blocks.Cursor().Seek(key(next))
		if at == nil {
			return errors.Join(t.setCounter(indexKey, indexVersion), t.setCounter(reindexKey, 0), t.setCounter(bytesKey, size))
		}
		var block []byte
		for line := range bytes.Lines(old) {
			record, err := t.record(0, line)
			if err != nil {
				return err
			}
			block = append(block, newRow(&record)...)
		}
		if err := t.putBlock(number(at), block); err != nil {
			return err
		}
		next, size = number(at)+1, size+uint64(len(block))-uint64(len(old))
	}
	return errors.Join(t.setCounter(reindexKey, next), t.setCounter(bytesKey, size))
}
