package word

import (
	"math/rand/v2"
	"slices"
	"testing"
)

var someParts = []Part{
	Literal("a"), Literal(" "), Literal("="), Literal("é/"), Opaque{}, Variable{Name: "A"},
	Secret{Variable: "TOKEN"}, Settings{}, &Listing{}, Processes{Pattern: "node"},
}

// eachWord calls check with random words.
func eachWord(check func(w Word, random *rand.Rand)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		parts := make([]Part, random.IntN(8))
		for i := range parts {
			parts[i] = someParts[random.IntN(len(someParts))]
		}
		check(From(parts...), random)
	}
}

func TestTakingAWordApartLosesNothing(t *testing.T) {
	var standIns StandIns
	eachWord(func(w Word, random *rand.Rand) {
		at := random.IntN(w.Len() + 1)
		for name, again := range map[string]Word{
			"parts":      From(slices.Collect(w.Parts())...),
			"offset":     Concat(w.Until(at), w.From(at)),
			"split":      Join(slices.Collect(w.Split("=")), "="),
			"replace":    w.ReplaceAll("=", Of("##")).ReplaceAll("##", Of("=")),
			"stand-ins":  standIns.Reveal(standIns.Hide(w)),
			"same holes": w.Map(func(text string) string { return "'" + text }).TrimPrefix("'"),
		} {
			if !again.Equal(w) {
				t.Fatalf("%s: %#v became %#v", name, w, again)
			}
		}
	})
}

func TestEditsKeepEverySecret(t *testing.T) {
	eachWord(func(w Word, _ *rand.Rand) {
		for name, edited := range map[string]Word{"fields": Concat(w.Fields(" =")...), "quote": Quote([]Word{Unknown, w}), "trim": w.Trim("a ")} {
			if !edited.Taint().Equal(w.Taint()) {
				t.Fatalf("%s: %#v became %#v", name, w, edited)
			}
		}
	})
}

func TestOnlyTheStartOfAWordIsAListing(t *testing.T) {
	listing := &Listing{FoldersOnly: true}
	if found, rest := From(listing, Literal(".bak")).CutListing(); found != listing || !rest.Is(".bak") {
		t.Errorf("got %v and %q", found, rest)
	}
	if From(Literal("x"), listing).IsListed() || From(Opaque{}, listing).IsListed() {
		t.Error("a listing inside a word was taken for its start")
	}
}

func TestTextCannotForgeAPart(t *testing.T) {
	var standIns StandIns
	hidden := standIns.Hide(From(&Listing{}))
	if Of(hidden).IsListed() {
		t.Error("plain text became a listing")
	}
}
