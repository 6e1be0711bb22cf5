package history

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math"
	"strings"

	"sayso/backend/history/spool"
	"sayso/backend/policy"
)

// Queries never decode a record that they do not return. They scan rows, which
// are packed into blocks, and skip each block whose summary rules it out.
// The record with a Seq is row Seq%blockRows of block Seq/blockRows.
const blockRows = 128

// row is one line of a block: a record's ID, its outcome, its tags, and its words in lower case.
type row []byte

const (
	tagMark   = "\x01"
	wordsMark = "\x02"
)

// The outcomes that a chart tells apart.
const (
	outcomeAllowed = 'a'
	outcomeAsked   = 'q'
	outcomeDenied  = 'd'
	outcomeNone    = 'n'
)

// The first letters of tags.
const (
	tagDecision   = "d"
	tagBy         = "b"
	tagAgent      = "a"
	tagRepository = "p"
	tagKind       = "k"
	tagRule       = "r"
	tagAsked      = "q"
	tagBlocked    = "x"
)

func newRow(r *Record) row {
	tags := []string{tagDecision + r.Decision.String(), tagBy + string(r.By), tagAgent + r.Agent, tagRepository + r.Repository, tagKind + string(r.Kind)}
	outcome := outcomeNone
	switch {
	case r.Ask != nil && r.By != policy.ByChecker: // What the checker allows reaches nobody.
		outcome, tags = outcomeAsked, append(tags, tagAsked)
	case r.Decision == policy.Deny:
		outcome, tags = outcomeDenied, append(tags, tagBlocked)
	case r.Decision == policy.Allow:
		outcome = outcomeAllowed
	}
	for _, rule := range r.Rules {
		tags = append(tags, tagRule+rule)
	}
	line := append(row(r.ID), byte(outcome))
	for _, tag := range tags {
		line = append(append(line, tagMark...), plain(tag)...)
	}
	return append(line, tagMark+wordsMark+plain(strings.ToLower(searchText(r)))+"\n"...)
}

// plain keeps text from passing for a row's own marks.
func plain(text string) string {
	return strings.Map(func(r rune) rune { return max(r, ' ') }, text)
}

func (r row) id() []byte    { return r[:spool.IDSize] }
func (r row) outcome() byte { return r[spool.IDSize] }

// nanos is the record's time, with which its ID starts.
func (r row) nanos() int64 {
	var nanos [8]byte
	_, _ = hex.Decode(nanos[:], r[:2*len(nanos)])
	return int64(binary.BigEndian.Uint64(nanos[:]))
}

func (r row) split() (tags, words []byte) {
	at := bytes.IndexByte(r, wordsMark[0])
	return r[spool.IDSize+1 : at], r[at+1:]
}

// summary holds a block's earliest and latest times, and a Bloom filter of every three bytes in its rows.
type summary []byte

const (
	timesSize  = 16
	filterBits = 14
)

func summarize(block []byte) summary {
	s := make(summary, timesSize+1<<filterBits/8)
	earliest, latest := int64(math.MaxInt64), int64(0)
	for line := range bytes.Lines(block) {
		nanos := row(line).nanos()
		earliest, latest = min(earliest, nanos), max(latest, nanos)
		for i := spool.IDSize; i+3 <= len(line); i++ {
			at, bit := filterPlace(line[i:])
			s[at] |= bit
		}
	}
	binary.BigEndian.PutUint64(s, uint64(earliest))
	binary.BigEndian.PutUint64(s[8:], uint64(latest))
	return s
}

func (s summary) times() (earliest, latest int64) { return int64(number(s)), int64(number(s[8:])) }

func (s summary) mayHold(text []byte) bool {
	for i := 0; i+3 <= len(text); i++ {
		if at, bit := filterPlace(text[i:]); s[at]&bit == 0 {
			return false
		}
	}
	return true
}

func filterPlace(text []byte) (at uint32, bit byte) {
	const goldenRatio = 0x9e3779b1
	hash := (uint32(text[0])<<16 | uint32(text[1])<<8 | uint32(text[2])) * goldenRatio >> (32 - filterBits)
	return timesSize + hash/8, 1 << (hash % 8)
}
