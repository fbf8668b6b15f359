package explorer

import (
	"context"
	"slices"
	"testing"
)

func TestQueryDropsLateAnswersAndSkipsToTheLatest(t *testing.T) {
	m := &Model{ctx: t.Context()}
	var q query[string, string]
	var worked, arrived []string
	ask := func(question string) {
		q.want(m, question, func(_ context.Context, question string) string {
			worked = append(worked, question)
			return question + "!"
		}, func() { arrived = append(arrived, q.answer) })
	}
	ask("first")
	ask("second")
	ask("third")
	for len(m.started) > 0 {
		work := m.started[0]
		m.started = m.started[1:]
		work().(deliverMsg)()
		ask("third")
	}
	if !slices.Equal(worked, []string{"first", "third"}) || !slices.Equal(arrived, []string{"third!"}) {
		t.Errorf("worked on %q and took %q", worked, arrived)
	}
}
