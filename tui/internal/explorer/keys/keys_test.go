package keys

import "testing"

func TestNoKeyHasTwoMeaningsInOnePlace(t *testing.T) {
	taken, bound := map[string]Scope{}, map[Action]bool{}
	for _, group := range New() {
		for _, b := range group.Bindings {
			bound[b.Action] = true
			for _, key := range b.Keys() {
				if taken[key]&b.In != 0 {
					t.Errorf("%q is bound twice", key)
				}
				taken[key] |= b.In
			}
		}
	}
	for action := None + 1; action <= Quit; action++ {
		if !bound[action] {
			t.Errorf("action %d has no key", action)
		}
	}
}
