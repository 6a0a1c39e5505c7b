package tally

import (
	"reflect"
	"testing"
)

// A change that meets no condition must still have a kind.
func TestTheLastKindOfEachDetailHasNoCondition(t *testing.T) {
	last := map[Detail]func(Change) bool{}
	for _, kind := range kinds {
		last[kind.detail] = kind.when
	}
	for detail, when := range last {
		if reflect.ValueOf(when).Pointer() != reflect.ValueOf(always).Pointer() {
			t.Errorf("the last kind of %q has a condition", detail)
		}
	}
}
