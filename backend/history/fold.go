package history

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	bolt "go.etcd.io/bbolt"

	"sayso/backend/history/spool"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// batchSize is how much of the spool one transaction takes, which bounds its memory.
const batchSize = 1 << 20

// Fold moves the spool into the database. A line that is folded twice is kept
// once, so a fold that was cut short is simply done again.
func (h *History) Fold() error {
	if spool.IsEmpty(h.home) {
		return nil
	}
	lock, err := h.home.Lock(fileName)
	if err != nil {
		return err
	}
	defer lock.Close()
	err = h.use(false, h.foldInto)
	if errors.Is(err, errDamaged) {
		if err = h.setAside(); err == nil {
			err = h.use(false, h.foldInto)
		}
	}
	return err
}

func (h *History) foldInto(db *bolt.DB) error {
	// While older files cannot be folded, sealing more would make hooks drop them sooner.
	if err := h.foldSealed(db); err != nil {
		return err
	}
	if err := spool.Seal(h.home); err != nil {
		return err
	}
	return h.foldSealed(db)
}

func (h *History) foldSealed(db *bolt.DB) error {
	for _, path := range spool.Sealed(h.home) {
		err := spool.Consume(path, func(file io.Reader) error {
			for lines := bufio.NewReader(file); ; {
				batch, err := readBatch(lines)
				if err != nil || len(batch) == 0 {
					return err
				}
				if err := db.Update(func(tx *bolt.Tx) error { return h.foldBatch(tx, batch) }); err != nil {
					return err
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func readBatch(lines *bufio.Reader) (batch [][]byte, err error) {
	for size := 0; size < batchSize && err == nil; {
		var line []byte
		line, err = lines.ReadBytes('\n')
		if line = bytes.TrimSpace(line); len(line) > 0 {
			batch, size = append(batch, line), size+len(line)
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return batch, err
}

// folder adds records in one transaction.
type folder struct {
	*tables
	next, bytes uint64
	// changed holds the blocks that are yet to be stored.
	changed map[uint64][]byte
}

func (h *History) foldBatch(tx *bolt.Tx, batch [][]byte) error {
	t, err := h.openTables(tx)
	if err != nil {
		return err
	}
	f := folder{t, t.counter(nextKey), t.counter(bytesKey), map[uint64][]byte{}}
	if f.next == 0 {
		// Starting from the clock keeps Seq growing when a new database replaces an old one.
		f.next = uint64(time.Now().UnixMilli()) * blockRows
	}
	for _, line := range batch {
		if err := f.fold(line); err != nil {
			return err
		}
	}
	for number, block := range f.changed {
		if err := f.putBlock(number, block); err != nil {
			return err
		}
	}
	return errors.Join(f.trim(h.maxRecords, h.maxBytes), f.setCounter(nextKey, f.next), f.setCounter(bytesKey, f.bytes))
}

func (f *folder) fold(line []byte) error {
	var entry spool.Entry
	whole := json.Unmarshal(line, &entry) == nil
	if err := store.CheckVersion(entry.Version, spool.Version); err != nil {
		return fmt.Errorf("the spool's %w", err)
	}
	switch {
	case whole && entry.Ran != "":
		return f.answerAtPrompt([]byte(entry.Ran), policy.Allow)
	case whole && entry.Rejected != "":
		return f.answerAtPrompt([]byte(entry.Rejected), policy.Deny)
	case whole && len(entry.ID) == spool.IDSize && plain(entry.ID) == entry.ID && f.records.Get([]byte(entry.ID)) == nil:
		return f.add(&entry.Record, line)
	default:
		return nil // The line was cut short, or is folded already.
	}
}

func (f *folder) add(record *Record, line []byte) error {
	seq, added := f.next, newRow(record)
	f.changed[seq/blockRows] = append(f.block(seq/blockRows), added...)
	f.next++
	f.bytes += uint64(len(line) + len(added))
	err := f.records.Put([]byte(record.ID), line)
	if record.Agent != "" {
		err = errors.Join(err, f.agents.Put([]byte(record.Agent), key(uint64(record.Time.UnixNano()))))
	}
	if record.Ask != nil && record.Ask.Call != "" {
		return errors.Join(err, f.prompts.Put([]byte(record.Ask.Call), key(seq)))
	}
	// Where calls have no id, a later run of the same text must not pass for the answer to an earlier prompt.
	return errors.Join(err, f.prompts.Delete([]byte(spool.TextKey(record))))
}

// block returns a copy of a block, which can be changed.
func (f *folder) block(number uint64) []byte {
	if block, found := f.changed[number]; found {
		return block
	}
	return bytes.Clone(f.blocks.Get(key(number)))
}

// answerAtPrompt corrects the record of a call that went to the agent's own prompt. If it ran, the person approved.
func (f *folder) answerAtPrompt(call []byte, decision policy.Decision) error {
	seq := number(f.prompts.Get(call))
	if seq == 0 {
		return nil
	}
	rows := slices.Collect(bytes.Lines(f.block(seq / blockRows)))
	old := row(rows[seq%blockRows])
	record, err := f.record(0, old)
	if err != nil {
		return err
	}
	// An answer in the inbox that says the same stands, with its words and what it saved.
	if record.Decision != decision || decision == policy.Deny && record.By != policy.ByPerson {
		record.AnswerAtPrompt(decision, "")
	}
	record.Ask.Call = ""
	line, changed := bytes.TrimSpace(record.Line()), newRow(&record)
	f.bytes += uint64(len(line) + len(changed) - len(f.records.Get(old.id())) - len(old))
	rows[seq%blockRows] = changed
	f.changed[seq/blockRows] = bytes.Join(rows, nil)
	return errors.Join(f.records.Put([]byte(record.ID), line), f.prompts.Delete(call))
}

// trim drops the oldest blocks while the rest is over a limit.
func (f *folder) trim(maxRecords, maxBytes uint64) error {
	for trimmed := false; ; trimmed = true {
		first, block := f.blocks.Cursor().First()
		rest := (number(first) + 1) * blockRows
		if first == nil || rest >= f.next || f.next-rest < maxRecords && f.bytes <= maxBytes {
			if trimmed {
				return f.forgetPrompts(number(first) * blockRows)
			}
			return nil
		}
		for line := range bytes.Lines(block) {
			f.bytes -= uint64(len(line) + len(f.records.Get(row(line).id())))
			if err := f.records.Delete(row(line).id()); err != nil {
				return err
			}
		}
		if err := errors.Join(f.summaries.Delete(first), f.blocks.Delete(first)); err != nil {
			return err
		}
	}
}

func (f *folder) forgetPrompts(before uint64) error {
	var calls [][]byte
	err := f.prompts.ForEach(func(call, seq []byte) error {
		if number(seq) < before {
			calls = append(calls, call)
		}
		return nil
	})
	for _, call := range calls {
		err = errors.Join(err, f.prompts.Delete(call))
	}
	return err
}
