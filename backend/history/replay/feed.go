package replay

import (
	"context"
	"hash/maphash"
	"io"
	"os"
	"path/filepath"

	"sayso/backend/agents/transcript"
	"sayso/backend/analysis/workspace"
)

const (
	// A batch ends at either limit, since each call keeps its whole line in memory.
	batchCalls = 128
	batchBytes = 4 << 20
	// remembered is how many calls back a repeat is certain to be noticed.
	remembered = 1 << 18
)

// feeder reads the transcripts and hands their calls to the judges, each call once.
type feeder struct {
	ctx      context.Context
	batches  chan<- []transcript.Entry
	progress func(done, total int64)
	// wanted reports whether the calls of a session that was started in a folder are replayed.
	wanted func(folder string) bool

	batch []transcript.Entry
	// These count bytes.
	flushed, done, total int64
	// A resumed or forked session starts with a copy of the calls of its origin.
	seed           maphash.Seed
	recent, former map[uint64]bool
}

func newFeeder(ctx context.Context, batches chan<- []transcript.Entry, options Options) *feeder {
	progress := options.Progress
	if progress == nil {
		progress = func(_, _ int64) {}
	}
	return &feeder{ctx: ctx, batches: batches, progress: progress, wanted: inRepository(options), seed: maphash.MakeSeed(), recent: map[uint64]bool{}}
}

func inRepository(options Options) func(folder string) bool {
	known := map[string]bool{}
	return func(folder string) bool {
		if options.Repository == "" {
			return true
		}
		if _, seen := known[folder]; !seen && filepath.IsAbs(folder) {
			known[folder] = workspace.New(workspace.Options{Home: string(options.Home), StartDir: folder}).Repository() == options.Repository
		}
		return known[folder]
	}
}

func (f *feeder) feed(files []transcript.File, report *Report) {
	for _, file := range files {
		f.total += file.Size
	}
	for _, file := range files {
		if f.ctx.Err() != nil {
			return
		}
		end := f.done + file.Size
		hasCalls, err := f.read(file)
		if err != nil {
			report.skip(file.Path, err)
		}
		if hasCalls {
			report.Sessions++
		}
		f.done = end
	}
	f.flush()
}

func (f *feeder) read(file transcript.File) (hasCalls bool, err error) {
	content, err := os.Open(file.Path)
	if err != nil {
		return false, err
	}
	defer content.Close()
	// An agent that is at work goes on writing.
	err = file.Read(meter{io.LimitReader(content, file.Size), f}, func(entry transcript.Entry) {
		if f.wanted(entry.Call.StartDir) && f.isNew(&entry) {
			hasCalls = true
			f.add(entry)
		}
	})
	return hasCalls, err
}

// meter counts what is read, and ends the reading of a replay that was cancelled.
type meter struct {
	content io.Reader
	feeder  *feeder
}

func (m meter) Read(buffer []byte) (int, error) {
	if err := m.feeder.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.content.Read(buffer)
	m.feeder.done += int64(n)
	return n, err
}

func (f *feeder) isNew(entry *transcript.Entry) bool {
	key := maphash.Comparable(f.seed, [...]string{entry.Call.ID, entry.Call.Tool, entry.Input})
	if entry.Call.ID != "" && (f.recent[key] || f.former[key]) {
		return false
	}
	if len(f.recent) == remembered {
		f.former, f.recent = f.recent, map[uint64]bool{}
	}
	f.recent[key] = true
	return true
}

func (f *feeder) add(entry transcript.Entry) {
	f.batch = append(f.batch, entry)
	if len(f.batch) == batchCalls || f.done-f.flushed >= batchBytes {
		f.flush()
	}
}

func (f *feeder) flush() {
	f.batches <- f.batch
	f.batch, f.flushed = make([]transcript.Entry, 0, batchCalls), f.done
	f.progress(f.done, f.total)
}
