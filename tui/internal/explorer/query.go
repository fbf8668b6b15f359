package explorer

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	tea "github.com/charmbracelet/bubbletea"
)

// query is slow work whose answer depends on a question alone. One runs at a time, and an answer is dropped
// if the question has changed since, so a held key never queues work.
type query[Q comparable, A any] struct {
	// The last answer stays until the next is in, so that the screen does not flicker.
	question Q
	answer   A
	answered bool

	wanted  Q
	running bool
	cancel  context.CancelFunc
}

// deliverMsg hands the result of slow work to the model, on the model's own goroutine.
type deliverMsg func()

// crashMsg is a panic in slow work, with its stack.
type crashMsg string

// yielding lets a key go first whenever slow work asks whether to go on. On a small machine the key would
// otherwise queue behind the survey's goroutines for whole time slices.
type yielding struct{ context.Context }

func (y yielding) Err() error {
	runtime.Gosched()
	return y.Context.Err()
}

// want starts work on a question unless its answer is here or on the way. work runs in the background and must not
// touch the model. arrived, which may be nil, runs once the answer is stored.
func (q *query[Q, A]) want(m *Model, question Q, work func(context.Context, Q) A, arrived func()) {
	if q.running && q.wanted != question {
		q.cancel()
	}
	q.wanted = question
	if q.running || q.current() {
		return
	}
	ctx, cancel := context.WithCancel(m.ctx)
	q.running, q.cancel = true, cancel
	m.working++
	m.start(func() (msg tea.Msg) {
		// bubbletea would print a panic on the screen that it is about to leave.
		defer func() {
			if cause := recover(); cause != nil {
				msg = crashMsg(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
			}
		}()
		answer := work(yielding{ctx}, question)
		return deliverMsg(func() {
			late := ctx.Err() != nil
			cancel()
			m.working--
			if q.running = false; late {
				return
			}
			q.question, q.answer, q.answered = question, answer, true
			if arrived != nil {
				arrived()
			}
		})
	})
}

// current reports whether the answer is to the latest question.
func (q *query[Q, A]) current() bool { return q.answered && q.question == q.wanted }

// abandon stops work on a question that no longer stands, when the next one is not yet known.
func (q *query[Q, A]) abandon() {
	if q.running {
		q.cancel()
	}
}
