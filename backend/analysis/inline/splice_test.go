package inline

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Pieces of real programs reach far more of the parsers and tables than random bytes do.
func TestSplicedProgramsGiveWellFormedEffects(t *testing.T) {
	examples, random := slices.Concat(programs, requests, connections), rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		first := examples[random.IntN(len(examples))]
		code := first.code
		for range 1 + random.IntN(3) {
			other := examples[random.IntN(len(examples))].code
			start, at := random.IntN(len(other)), random.IntN(len(code)+1)
			code = code[:at] + other[start:min(len(other), start+random.IntN(24))] + code[min(len(code), at+random.IntN(12)):]
		}
		checkForm(t, first.language, code)
	}
}

func checkForm(t *testing.T, language *Language, code string) {
	defer func() {
		if problem := recover(); problem != nil {
			t.Fatalf("%s: %q: %v", language.Name, code, problem)
		}
	}()
	for _, effect := range language.Effects(code, &process{steps: 10_000}) {
		want := 1
		if effect.Kind == Copies || effect.Kind == Moves || effect.Kind == Requests {
			want = 2
		}
		if effect.Kind != RunsArgv && effect.Kind != CallsService && len(effect.Words) != want {
			t.Errorf("%s: %q: %+v has not %d words", language.Name, code, effect, want)
		}
	}
}
