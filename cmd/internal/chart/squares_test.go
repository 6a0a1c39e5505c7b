package chart_test

import (
	"fmt"
	"testing"

	"toolcount/cmd/internal/chart"
	"toolcount/cmd/internal/tally/tallytest"
)

// squaresOf draws servers of these sizes, in this order.
func squaresOf(t *testing.T, sizes ...int) *chart.Chart {
	t.Helper()
	files := tallytest.Files{}
	for i, size := range sizes {
		files[fmt.Sprint("s", i)] = tallytest.Unlisted(fmt.Sprintf("S%02d", i), 0, size)
	}
	return build(t, "squares", files)
}

func TestSquaresFillEachLine(t *testing.T) {
	for want, sizes := range map[string][]int{
		"[4 4 4 4]":   {50, 50, 50, 100},
		"[1 3 3 3]":   {400, 20, 20, 20},
		"[3 3 3 1]":   {200, 200, 400, 401},
		"[2 2 1 1]":   {20, 20, 101, 20},
		"[4 4 4 4 1]": {9, 9, 9, 9, 9},
	} {
		var across []int
		for _, row := range squaresOf(t, sizes...).Rows {
			across = append(across, row.Across)
		}
		expect(t, fmt.Sprint(across), want)
	}
}

func TestALargeServerFillsThePicturesWidth(t *testing.T) {
	picture := squaresOf(t, 400).StandaloneSVG()
	writes := picture.Blocks[1]
	right, bottom := 0, 0
	for _, square := range writes.Block.Unlisted {
		right, bottom = max(right, writes.X+square.X), max(bottom, writes.Y+square.Y)
	}
	if right < picture.Width*7/8 || right > picture.Width-24 || bottom > picture.Height || bottom-writes.Y > 200 {
		t.Errorf("the squares run from %d,%d to %d,%d, in a picture of %d by %d", writes.X, writes.Y, right, bottom, picture.Width, picture.Height)
	}
}

func TestManySquaresAreSmaller(t *testing.T) {
	expect(t, fmt.Sprint(squaresOf(t, 700, 50).IsDense, squaresOf(t, 700, 51).IsDense), "false true")
}
