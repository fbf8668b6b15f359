package tracer

import (
	"slices"
	"sync"

	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// Session is a client launched in one folder. It is safe for concurrent use.
type Session struct {
	launch  *Launch
	startup Recorder

	mu     sync.Mutex
	reader Reader
}

// Client describes the session's client.
func (s *Session) Client() *Info { return s.launch.info }

// Startup lists the decisions made at launch, without sequence numbers. The slice is shared.
func (s *Session) Startup() []Decision { return s.startup.decisions }

// Refused reports whether the client would not start.
func (s *Session) Refused() bool { return s.startup.refusal != "" }

// ConfiguredNames lists the further names that the client's settings give to instruction files.
func (s *Session) ConfiguredNames() []string { return s.startup.names }

// Source gives the content of the file behind a decision of this session, inside the client's boundary.
func (s *Session) Source(d Decision) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.launch.Files.Read(d.File)
}

// Trace answers for one target.
func (s *Session) Trace(target Target) *Trace {
	s.mu.Lock()
	defer s.mu.Unlock()
	read := Recorder{timing: Lazy}
	if !s.Refused() {
		s.reader.Read(&target, &read)
	}
	trace := &Trace{
		Client: s.Client(), Inputs: s.launch.Inputs, Target: target, Refusal: s.startup.refusal,
		Decisions: slices.Concat(s.startup.decisions, read.decisions),
		Parts:     slices.Concat(s.startup.parts, read.parts),
		Gauge:     fuller(s.startup.gauge, read.gauge),
	}
	trace.number()
	if !s.Refused() {
		trace.Decisions = append(trace.Decisions, s.unread(trace.Decisions, &target)...)
	}
	return trace
}

// unread decides on the instruction files along both paths to which the client never came.
func (s *Session) unread(made []Decision, target *Target) []Decision {
	l := s.launch
	decided, sentAs := map[string]bool{}, map[string]*Decision{}
	for i := range made {
		d := &made[i]
		if decided[d.File.Path] = true; d.Status.Sent() {
			sentAs[d.File.Real] = d
		}
	}
	var unread []Decision
	launchPath := snapshot.Chain(l.Root, l.Cwd)
	for _, owner := range slices.Concat(launchPath, snapshot.Chain(l.Root, target.Dir())) {
		for _, file := range l.project.InstructionFiles(owner) {
			if decided[file] {
				continue
			}
			decided[file] = true
			d := s.reader.Unread(l.Files.Stat(file), owner, target)
			if other := sentAs[d.File.Real]; other != nil {
				d = d.Skip(NotRead, "%s does not open this path, but gets the same file as %s.", l.info.DisplayName, other.Path).
					CausedBy(other.At(0))
				d.Fix, d.Concerns, d.SameAs = "", nil, other.Path
			}
			step := Recorder{timing: Lazy}
			if slices.Contains(launchPath, owner) {
				step.timing = Startup
			}
			unread = append(unread, step.finish(d))
		}
	}
	return unread
}
