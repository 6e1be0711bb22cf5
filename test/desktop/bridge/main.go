// Command bridge serves the window's page to a browser, with the app's own model
// and bindings behind it, in place of Wails. It is for tests: it prints its
// address on loopback, and ends with its standard input.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"

	"sayso/app/view"
	"sayso/backend/store"
	"sayso/test/testkit"
)

//go:embed runtime.js
var runtimeScript []byte

// streams holds a channel for each page that listens.
var streams sync.Map

func main() {
	page := flag.String("page", "", "the folder of the built page")
	seed := flag.Int("seed", 0, "how many made-up records to put into the history")
	flag.Parse()
	home := store.Home(os.Getenv("HOME"))
	testkit.SeedHistory(seeder{}, home, *seed)

	ctx, quit := context.WithCancel(context.Background())
	model := view.NewModel(home, emit)
	// The person at this picker always takes the repository that the tests make.
	window := view.Window{Quit: quit, PickFolder: func(string) (string, error) { return filepath.Join(string(home), "shop"), nil }}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir(*page)))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { serveIndex(w, *page) })
	mux.HandleFunc("GET /runtime.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(runtimeScript)
	})
	mux.HandleFunc("GET /events", serveEvents)
	mux.Handle("POST /call/{method}", calls{reflect.ValueOf(view.NewAPI(model, window))})
	fmt.Println(httptest.NewServer(http.NewCrossOriginProtection().Handler(mux)).URL)
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		quit()
	}()
	model.Run(ctx)
}

// seeder lets a program use a test's helper.
type seeder struct{ testing.TB }

func (seeder) Helper()           {}
func (seeder) Fatal(args ...any) { log.Fatal(args...) }

func serveIndex(w http.ResponseWriter, page string) {
	index, err := os.ReadFile(filepath.Join(page, "index.html"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	_, _ = w.Write(bytes.Replace(index, []byte("<head>"), []byte(`<head><script src="/runtime.js"></script>`), 1))
}

func emit(event view.Event) {
	text, err := json.Marshal(event)
	if err != nil {
		log.Fatal(err)
	}
	for stream := range streams.Range {
		stream.(chan string) <- fmt.Sprintf("event: %s\ndata: %s\n\n", event.EventName(), text)
	}
}

func serveEvents(w http.ResponseWriter, r *http.Request) {
	stream := make(chan string, 1024)
	streams.Store(stream, nil)
	defer streams.Delete(stream)
	w.Header().Set("Content-Type", "text/event-stream")
	for http.NewResponseController(w).Flush() == nil {
		select {
		case <-r.Context().Done():
			return
		case text := <-stream:
			_, _ = io.WriteString(w, text)
		}
	}
}

// calls treats arguments, results and errors as Wails does.
type calls struct{ api reflect.Value }

func (c calls) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	method := c.api.MethodByName(r.PathValue("method"))
	var pointers []any
	var args []reflect.Value
	for parameter := range method.Type().Ins() {
		pointer := reflect.New(parameter)
		pointers, args = append(pointers, pointer.Interface()), append(args, pointer.Elem())
	}
	if err := json.NewDecoder(r.Body).Decode(&pointers); err != nil || len(pointers) != len(args) {
		http.Error(w, fmt.Sprint("wrong arguments: ", err), http.StatusBadRequest)
		return
	}
	reply := map[string]any{}
	for _, result := range method.Call(args) {
		if err, failed := reflect.TypeAssert[error](result); failed {
			reply["error"] = view.ErrorText(err)
		} else if result.Type() != reflect.TypeFor[error]() {
			reply["result"] = result.Interface()
		}
	}
	_ = json.NewEncoder(w).Encode(reply) // The page has gone.
}
