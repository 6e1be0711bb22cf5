package view

import (
	"reflect"
	"testing"
)

func TestShownMakesEveryStringSafeInACopy(t *testing.T) {
	type inner struct{ Text string }
	type outer struct {
		inner
		List    []inner
		Pointer *inner
		Handle  Raw
	}
	of := func(text string) outer { return outer{inner{text}, []inner{{text}}, &inner{text}, "a\u202eb"} }

	original := of("a\u202eb")
	if got, want := shown(original), of("a‹U+202E›b"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if !reflect.DeepEqual(original, of("a\u202eb")) {
		t.Errorf("the original became %+v", original)
	}
}
