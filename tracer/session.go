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

	mu      sync.Mutex
	reader  Reader
	scratch Recorder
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
	read := s.read(&target)
	decided := make(map[string]bool, len(s.startup.decisions)+len(read.decisions))
	for _, made := range [][]Decision{s.startup.decisions, read.decisions} {
		for i := range made {
			decided[made[i].File.Path] = true
		}
	}
	unread := s.unread(&target, decided)
	decisions := make([]Decision, 0, len(s.startup.decisions)+len(read.decisions)+len(unread))
	trace := &Trace{
		Client: s.Client(), Inputs: s.launch.Inputs, Target: target, Refusal: s.startup.refusal,
		Decisions: append(append(decisions, s.startup.decisions...), read.decisions...),
		Parts:     slices.Concat(s.startup.parts, read.parts),
		Gauge:     fuller(s.startup.gauge, read.gauge),
	}
	trace.number()
	s.explainUnread(trace, unread)
	return trace
}

// Read is the part of a trace that reading the target adds, without sequence numbers.
func (s *Session) Read(target Target) []Decision {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.read(&target).decisions)
}

// read needs the lock, and its result lasts until the next read.
func (s *Session) read(target *Target) *Recorder {
	s.scratch = Recorder{timing: Lazy, decisions: s.scratch.decisions[:0], parts: s.scratch.parts[:0]}
	if !s.Refused() {
		s.reader.Read(target, &s.scratch)
	}
	return &s.scratch
}

type ownedFile struct{ path, owner string }

// unread lists the instruction files along both paths to which the client never came.
func (s *Session) unread(target *Target, decided map[string]bool) []ownedFile {
	if s.Refused() {
		return nil
	}
	l := s.launch
	var unread []ownedFile
	for _, owner := range slices.Concat(snapshot.Chain(l.Root, l.Cwd), snapshot.Chain(l.Root, target.Dir())) {
		for _, file := range l.project.InstructionFiles(owner) {
			if !decided[file] {
				decided[file], unread = true, append(unread, ownedFile{file, owner})
			}
		}
	}
	return unread
}

func (s *Session) explainUnread(trace *Trace, unread []ownedFile) {
	l := s.launch
	sentAs := map[string]*Decision{}
	for i := range trace.Decisions {
		if d := &trace.Decisions[i]; d.Status.Sent() {
			sentAs[d.File.Real] = d
		}
	}
	for _, file := range unread {
		d := s.reader.Unread(l.Files.Stat(file.path), file.owner, &trace.Target)
		if other := sentAs[d.File.Real]; other != nil {
			d = d.Skip(NotRead, "%s does not open this path, but gets the same file as %s.", l.info.DisplayName, other.Path).
				CausedBy(other.At(0))
			d.Fix, d.Concerns, d.SameAs = "", nil, other.Path
		}
		timing := Lazy
		if snapshot.Within(file.owner, l.Cwd) {
			timing = Startup
		}
		d.finish(timing)
		trace.Decisions = append(trace.Decisions, d)
	}
}
