package headless

import (
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
)

type profilesJSON struct {
	envelope
	Profiles []profileJSON `json:"profiles"`
}

type profileJSON struct {
	ID            string       `json:"id"`
	DisplayName   string       `json:"displayName"`
	ClientVersion string       `json:"clientVersion"`
	VerifiedOn    string       `json:"verifiedOn"`
	Status        string       `json:"status"`
	Sources       []sourceJSON `json:"sources"`
	Rules         []ruleJSON   `json:"rules,omitempty"`
}

type sourceJSON struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	URL   string `json:"url"`
}

type ruleJSON struct {
	ID       string            `json:"id"`
	Summary  string            `json:"summary"`
	Evidence tracer.Confidence `json:"evidence"`
	Source   string            `json:"source"`
	URL      string            `json:"url"`
	Cases    []string          `json:"cases"`
}

func profileOf(client *tracer.Info) profileJSON {
	return profileJSON{
		ID: client.ID, DisplayName: client.DisplayName, ClientVersion: client.ClientVersion, VerifiedOn: client.VerifiedOn,
		Status:  "implemented", // a registered profile is never a mere plan
		Sources: each(client.Sources(), func(s tracer.Source) sourceJSON { return sourceJSON(s) }),
	}
}

// Profiles lists the clients and their sources.
func (p *Printer) Profiles(clients []*tracer.Info) error {
	if p.Format == JSON {
		return p.json(profilesJSON{p.envelope(), each(clients, profileOf)})
	}
	return p.text(func(g *page) {
		for _, client := range clients {
			g.profileHeader(client)
			g.sources(client.Sources())
			g.line()
		}
		g.line(styled(&g.Faint, "ruletrace profiles ID lists one client's rules."))
	})
}

// Rules lists one client's catalogue.
func (p *Printer) Rules(client *tracer.Info) error {
	if p.Format == JSON {
		profile := profileOf(client)
		profile.Rules = each(client.Rules, func(r *tracer.Rule) ruleJSON {
			return ruleJSON{r.ID, r.Summary, r.Evidence, r.Source.ID, r.Source.URL, list(r.Cases)}
		})
		return p.json(profilesJSON{p.envelope(), []profileJSON{profile}})
	}
	return p.text(func(g *page) {
		g.profileHeader(client)
		g.paragraph(0, plain("%s", client.Places))
		for _, rule := range client.Rules {
			g.line()
			g.line(styled(&g.Strong, "%s", rule.ID), styled(&g.Faint, "  %s [%s]", rule.Evidence, rule.Source.ID))
			g.paragraph(2, plain("%s", rule.Summary))
			if len(rule.Cases) > 0 {
				g.paragraph(2, styled(&g.Faint, "Cases: %s", strings.Join(rule.Cases, ", ")))
			}
		}
		g.heading("Sources")
		g.sources(client.Sources())
	})
}

func (g *page) profileHeader(client *tracer.Info) {
	g.line(styled(&g.Accent, "%s", client.ID), styled(&g.Strong, "  %s %s", client.DisplayName, client.ClientVersion),
		styled(&g.Faint, "  %d rules, verified on %s", len(client.Rules), client.VerifiedOn))
}

func (g *page) sources(sources []tracer.Source) {
	g.table(2, "", each(sources, func(s tracer.Source) []span {
		return []span{styled(&g.Faint, "[%s]", s.ID), plain("%s", s.URL)}
	}))
}

func appendNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}
