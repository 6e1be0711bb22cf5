package history

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	bolt "go.etcd.io/bbolt"

	"sayso/backend/store"
)

// tables are the database's buckets, in one transaction.
type tables struct {
	// meta holds the counters.
	meta *bolt.Bucket
	// records maps a record's ID to its line of the spool.
	records *bolt.Bucket
	// blocks and summaries map a block's number to its rows and to its summary.
	blocks, summaries *bolt.Bucket
	// prompts maps the CallKey of a call that was left to the agent's own prompt to its record's Seq.
	prompts *bolt.Bucket
	// agents maps an agent's name to the time of its latest call.
	agents *bolt.Bucket
}

// The counters.
const (
	versionKey = "version"
	nextKey    = "next"    // the Seq of the next record
	bytesKey   = "bytes"   // the size of all records and rows
	indexKey   = "index"   // the indexVersion of all rows
	reindexKey = "reindex" // the next block whose rows are to be made anew
)

// openTables returns nil for a database that is empty and only being read.
func (h *History) openTables(tx *bolt.Tx) (*tables, error) {
	t := &tables{meta: tx.Bucket([]byte("meta"))}
	isNew := t.meta == nil
	if isNew && !tx.Writable() {
		return nil, nil
	}
	if !isNew {
		if err := store.CheckVersion(int(t.counter(versionKey)), version); err != nil {
			return nil, &store.FileError{Path: h.path(), Err: err}
		}
	}
	for name, bucket := range map[string]**bolt.Bucket{
		"meta": &t.meta, "records": &t.records, "blocks": &t.blocks, "summaries": &t.summaries, "prompts": &t.prompts, "agents": &t.agents,
	} {
		if *bucket = tx.Bucket([]byte(name)); isNew {
			*bucket, _ = tx.CreateBucket([]byte(name))
		}
		if *bucket == nil {
			return nil, fmt.Errorf("%w: it has no bucket %s", errDamaged, name)
		}
		// Keys come in order, so full pages are never split again.
		(*bucket).FillPercent = 1
	}
	if isNew {
		return t, errors.Join(t.setCounter(versionKey, version), t.setCounter(indexKey, indexVersion))
	}
	return t, nil
}

func (t *tables) counter(name string) uint64 { return number(t.meta.Get([]byte(name))) }

func (t *tables) setCounter(name string, value uint64) error {
	return t.meta.Put([]byte(name), key(value))
}

// record decodes the record that a row stands for.
func (t *tables) record(seq uint64, r row) (Record, error) {
	var record Record
	if err := json.Unmarshal(t.records.Get(r.id()), &record); err != nil {
		return record, fmt.Errorf("%w: %w", errDamaged, err)
	}
	record.Seq = seq
	return record, nil
}

func (t *tables) putBlock(number uint64, block []byte) error {
	return errors.Join(t.blocks.Put(key(number), block), t.summaries.Put(key(number), summarize(block)))
}

func key(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

func number(key []byte) uint64 {
	if len(key) < 8 {
		return 0
	}
	return binary.BigEndian.Uint64(key)
}
