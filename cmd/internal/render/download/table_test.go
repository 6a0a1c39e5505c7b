package download

import (
	"slices"
	"testing"
)

func TestCSVGuardsFormulasButNotNegativeNumbers(t *testing.T) {
	t.Parallel()
	got, err := CSV(slices.Values([][]string{{"-5", "-5+A1", "+5", "=1", "5"}}))
	if want := "\ufeff-5,'-5+A1,'+5,'=1,5\r\n"; err != nil || string(got) != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}
