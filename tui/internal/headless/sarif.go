package headless

import (
	"net/url"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/survey"
)

// The few parts of SARIF 2.1.0 that findings need.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               tracer.FindingID `json:"id"`
		ShortDescription sarifText        `json:"shortDescription"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID     tracer.FindingID `json:"ruleId"`
		RuleIndex  int              `json:"ruleIndex"`
		Level      survey.Severity  `json:"level"`
		Message    sarifText        `json:"message"`
		Locations  [1]sarifLocation `json:"locations"`
		Properties struct {
			Clients []string `json:"clients"`
		} `json:"properties"`
	}
	sarifLocation struct {
		PhysicalLocation struct {
			ArtifactLocation struct {
				URI       string `json:"uri"`
				URIBaseID string `json:"uriBaseId"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

func (p *Printer) sarif(findings []survey.Finding) sarifLog {
	// In a message, brackets make links and braces make placeholders.
	asText := strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	var ids []tracer.FindingID
	var run sarifRun
	run.Results = each(findings, func(f survey.Finding) sarifResult {
		ids = appendNew(ids, f.ID)
		result := sarifResult{
			RuleID: f.ID, RuleIndex: slices.Index(ids, f.ID), Level: f.Severity,
			Message: sarifText{asText.Replace(theme.Safe(messageWithFix(f)))},
		}
		at := &result.Locations[0].PhysicalLocation
		at.ArtifactLocation.URI = strings.ReplaceAll((&url.URL{Path: f.Path}).EscapedPath(), ":", "%3A")
		at.ArtifactLocation.URIBaseID, at.Region.StartLine = "%SRCROOT%", f.Line
		result.Properties.Clients = f.Clients
		return result
	})
	run.Tool.Driver = sarifDriver{Name: "ruletrace", Version: p.Version, Rules: each(ids, func(id tracer.FindingID) sarifRule {
		return sarifRule{id, sarifText{survey.Describe(id)}}
	})}
	return sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}
}
