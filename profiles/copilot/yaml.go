package copilot

import (
	"fmt"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/frontmatter"
)

// parseYAML also refuses what only Copilot's parser does.
func parseYAML(block string) (frontmatter.Value, error) {
	value, err := frontmatter.ParseWhole(block, firstBlockLine)
	if err != nil {
		return value, err
	}
	value.Find(func(v frontmatter.Value) bool {
		err = strictness(v)
		return err != nil
	})
	return value, err
}

func strictness(v frontmatter.Value) error {
	if strings.ContainsAny(strings.TrimSuffix(v.Tag, ","), ",[]") {
		return fmt.Errorf("line %d: a value that starts with ! needs quotes", v.Line)
	}
	seen := map[string]bool{}
	for _, key := range v.Keys {
		if seen[key.Name] && key.Name != "" {
			return fmt.Errorf("line %d: a key is repeated", key.Line)
		}
		seen[key.Name] = true
	}
	return nil
}

// isString takes 010 for text, as Copilot does. A tag alone, as in !**/*.py, is null.
func isString(v frontmatter.Value) bool {
	if v.Type == frontmatter.Scalar {
		return len(v.Text) > 1 && v.Text[0] == '0' && strings.Trim(v.Text, "0123456789") == ""
	}
	return v.Type == frontmatter.String && (v.Text != "" || v.Tag == "")
}
