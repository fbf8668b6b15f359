package survey

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tracer/words"
)

const (
	configName     = ".ruletrace.yml"
	configVersion  = 1
	maxConfigBytes = 1 << 20
	// A pattern's brace groups multiply the work of every match.
	maxAlternatives = 256
)

// Config is a project's .ruletrace.yml. The zero value is a project without one.
type Config struct {
	// Clients are the ids to survey, if the file names any. The Required ones are surveyed too.
	Clients  []string
	Required []string
	Ignore   []string

	requiredLine int
	budgets      map[string]budget // by client id, and "" for all
	severities   map[tracer.FindingID]Severity
}

type budget struct{ launch, total limit }

// limit is unset while its line is 0.
type limit struct{ bytes, line int }

func (c Config) ignores(rel string) bool {
	return slices.ContainsFunc(c.Ignore, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, rel) })
}

// LoadConfig reads the project's .ruletrace.yml, if it has one. Errors are of type [tracer.InputError].
func LoadConfig(project *tracer.Project) (Config, error) {
	file := project.Files.Stat(snapshot.Child(project.Root, configName))
	if file.Kind == snapshot.Absent {
		if other := strings.TrimSuffix(configName, "yml") + "yaml"; project.Files.Stat(snapshot.Child(project.Root, other)).Exists() {
			return Config{}, tracer.BadInput("%s is not read; rename it to %s", other, configName)
		}
		return Config{}, nil
	}
	text, err := project.Files.Head(file, maxConfigBytes+1)
	if err != nil {
		return Config{}, tracer.BadInput("%s cannot be read: %v; make it a regular file inside the project", configName, err)
	}
	if len(text) > maxConfigBytes {
		return Config{}, tracer.BadInput("%s is larger than %d MiB; shorten it", configName, maxConfigBytes>>20)
	}
	var clients []string
	for _, profile := range project.Registry() {
		clients = append(clients, profile.Info().ID)
	}
	return parseConfig(text, clients)
}

// configParser keeps the first mistake, so that the reading itself can be plain.
type configParser struct {
	clients []string
	err     error
}

func parseConfig(text string, clients []string) (Config, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(withByteOrderMark(text)))
	if err := cmp.Or(decoder.Decode(&document), decoder.Decode(&second)); err != nil && !errors.Is(err, io.EOF) {
		return Config{}, syntaxError(text, err)
	}
	if len(second.Content) > 0 && second.Content[0].Tag != "!!null" {
		return Config{}, tracer.BadInput("%s:%d: a second YAML document starts here; remove the ---", configName, second.Line)
	}
	c := Config{budgets: map[string]budget{}, severities: map[tracer.FindingID]Severity{}}
	if len(document.Content) == 0 {
		return c, nil
	}
	p := configParser{clients: clients}
	p.mapping(document.Content[0], "key", []string{"version", "clients", "required", "budgets", "ignore", "severity"}, func(key string, value *yaml.Node) {
		switch key {
		case "version":
			if p.number(value) != configVersion {
				p.fail(value, "this ruletrace reads version %d; upgrade it, or correct the version", configVersion)
			}
		case "clients":
			c.Clients = p.list(value, p.client)
		case "required":
			c.Required, c.requiredLine = p.list(value, p.client), value.Line
		case "ignore":
			c.Ignore = p.list(value, p.pattern)
		case "budgets":
			p.budgets(value, "", c.budgets)
		case "severity":
			p.severities(value, c.severities)
		}
	})
	return c, p.err
}

// withByteOrderMark marks unmarked UTF-16, which the YAML parser then decodes.
func withByteOrderMark(text string) string {
	switch {
	case !words.IsUTF16(text) || text[0] >= 0xfe:
		return text
	case text[0] == 0:
		return "\xfe\xff" + text
	}
	return "\xff\xfe" + text
}

func syntaxError(text string, err error) error {
	message, place := strings.TrimPrefix(err.Error(), "yaml: "), configName
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		line, cause, _ := strings.Cut(rest, ": ")
		message, place = cause, place+":"+line
	}
	remedy := "correct the syntax"
	if strings.Contains(message, "UTF-") {
		remedy = "save it as UTF-8"
	} else if strings.Contains(text, "\n\t") {
		remedy = "indent with spaces, not tabs"
	} else if regexp.MustCompile(`[-:\[,] *\*`).MatchString(text) {
		remedy = "put a pattern that starts with * in quotes"
	}
	return tracer.BadInput("%s: not valid YAML (%s); %s", place, message, remedy)
}

func (p *configParser) fail(at *yaml.Node, format string, args ...any) {
	if p.err == nil {
		p.err = tracer.BadInput("%s:%d: %s", configName, at.Line, fmt.Sprintf(format, args...))
	}
}

// plain follows an alias, and refuses a custom tag.
func (p *configParser) plain(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		node = node.Alias
	}
	if !strings.HasPrefix(node.Tag, "!!") {
		p.fail(node, "%s is a YAML tag, which ruletrace never resolves; remove it, or put the value in quotes", node.Tag)
	}
	return node
}

func (p *configParser) mapping(node *yaml.Node, noun string, keys []string, each func(key string, value *yaml.Node)) {
	if node = p.plain(node); node.Kind != yaml.MappingNode {
		if node.Tag != "!!null" {
			p.fail(node, "expected lines of the form name: value, with names such as %s", words.List(keys, 3))
		}
		return
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := p.oneOf(pair[0], noun, keys)
		if seen[key] {
			p.fail(pair[0], "%s is given twice; keep one", key)
		}
		if seen[key] = true; p.err == nil {
			each(key, pair[1])
		}
	}
}

func (p *configParser) oneOf(node *yaml.Node, noun string, options []string) string {
	node = p.plain(node)
	if !slices.Contains(options, node.Value) {
		p.fail(node, "unknown %s %q; the nearest is %q (valid: %s)", noun, words.Clip(node.Value, 60),
			words.Nearest(node.Value, options), strings.Join(options, ", "))
	}
	return node.Value
}

// list takes a lone value as a list of one.
func (p *configParser) list(node *yaml.Node, item func(*yaml.Node) string) []string {
	items := []*yaml.Node{p.plain(node)}
	if items[0].Kind == yaml.SequenceNode || items[0].Tag == "!!null" {
		items = items[0].Content
	}
	var values []string
	for _, node := range items {
		values = append(values, item(node))
	}
	return values
}

func (p *configParser) client(node *yaml.Node) string { return p.oneOf(node, "client", p.clients) }

func (p *configParser) pattern(node *yaml.Node) string {
	node = p.plain(node)
	pattern := strings.Trim(strings.TrimPrefix(node.Value, "./"), "/")
	alternatives := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		alternatives = min(alternatives*(1+strings.Count(group, ",")), maxAlternatives+1)
	}
	switch {
	case pattern == "" || !doublestar.ValidatePattern(pattern):
		p.fail(node, "%q is not a glob; write a path from the root, such as \"vendor/**\"", words.Clip(node.Value, 60))
	case pattern == "." || strings.HasPrefix(pattern+"/", "../"):
		p.fail(node, "%q names nothing below the root; write a path from there, such as \"vendor/**\"", words.Clip(node.Value, 60))
	case strings.HasPrefix(pattern, "!"):
		p.fail(node, "a pattern cannot start with !; narrow the other patterns instead")
	case alternatives > maxAlternatives:
		p.fail(node, "the braces in this pattern stand for more than %d alternatives; use fewer", maxAlternatives)
	}
	return pattern
}

func (p *configParser) number(node *yaml.Node) int {
	node = p.plain(node)
	n, err := strconv.Atoi(strings.ReplaceAll(node.Value, "_", ""))
	if err != nil || n < 0 {
		p.fail(node, "%q is not a whole number; write plain digits, such as 32000", words.Clip(node.Value, 60))
	}
	return n
}

func (p *configParser) budgets(node *yaml.Node, client string, budgets map[string]budget) {
	keys := []string{"launch", "total"}
	if client == "" {
		keys = append(keys, p.clients...)
	}
	p.mapping(node, "budget", keys, func(key string, value *yaml.Node) {
		b := budgets[client]
		switch key {
		case "launch":
			b.launch = limit{p.number(value), value.Line}
		case "total":
			b.total = limit{p.number(value), value.Line}
		default:
			p.budgets(value, key, budgets)
		}
		budgets[client] = b
	})
}

func (p *configParser) severities(node *yaml.Node, severities map[tracer.FindingID]Severity) {
	var ids []string
	for _, id := range slices.Sorted(maps.Keys(checks)) {
		ids = append(ids, string(id))
	}
	p.mapping(node, "finding", ids, func(id string, value *yaml.Node) {
		levels := []string{string(Error), string(Warning), string(Note), string(off)}
		if value.Tag == "!!bool" {
			p.fail(value, "%s is no severity; write %s", value.Value, strings.Join(levels, ", "))
		}
		severities[tracer.FindingID(id)] = Severity(p.oneOf(value, "severity", levels))
	})
}
