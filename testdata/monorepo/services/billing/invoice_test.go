package billing

import "testing"

func TestTotal(t *testing.T) {
	if got := Total([]int{250, 199}); got != 449 {
		t.Errorf("Total = %d, want 449", got)
	}
}
