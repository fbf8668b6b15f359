package pager

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

func TestScrollingWrapsOnlyWhatIsInView(t *testing.T) {
	wrapped := 0
	sheet := Sheet{Blocks: 1_000_000, Rows: func(i int) []styled.Line {
		wrapped++
		return []styled.Line{styled.Plain(fmt.Sprint(i, "a")), styled.Plain(fmt.Sprint(i, "b"))}
	}}
	at := Position{}
	for _, step := range []struct {
		from *Position
		rows int
		want string
		more bool
	}{
		{nil, -1, "0a 0b 1a", true},
		{nil, 3, "1b 2a 2b", true},
		{nil, -2, "0b 1a 1b", true},
		{&Position{Block: sheet.Blocks}, 5, "999998b 999999a 999999b", false},
		{nil, -1, "999998a 999998b 999999a", true},
	} {
		if step.from != nil {
			at = *step.from
		}
		at = sheet.Scroll(at, step.rows, 3)
		rows, more := sheet.Window(at, 3)
		if got := strings.ReplaceAll(styled.Render(rows), "\n", " "); got != step.want || more != step.more {
			t.Errorf("after %d rows: %q, more %v; want %q, %v", step.rows, got, more, step.want, step.more)
		}
	}
	if wrapped > 100 {
		t.Errorf("wrapped %d blocks to show 15 rows", wrapped)
	}
}
