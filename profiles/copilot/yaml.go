package copilot

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/frontmatter"
)

// standIn is a private-use character that takes the place of a question mark while a block is parsed.
const standIn = "\U000F003F"

// parseYAML accepts and refuses what Copilot's parser does, where ours differs.
func parseYAML(block string) (frontmatter.Value, error) {
	value, err := frontmatter.Parse(block, firstBlockLine)
	if err != nil && !errors.Is(err, frontmatter.ErrTooComplex) && strings.ContainsAny(block, `?\`) {
		// Ours ends an unquoted item of a [list] at a question mark, and lacks the escape \/.
		block = strings.NewReplacer(`\\`, `\\`, `\/`, "/").Replace(hideQuestionMarks(block))
		if value, err = frontmatter.Parse(block, firstBlockLine); err == nil {
			restoreQuestionMarks(&value)
		}
	}
	if err != nil {
		return value, err
	}
	if frontmatter.Trailing(block) {
		return value, errors.New("there is text after the end of the document")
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

func hideQuestionMarks(block string) string {
	var hidden strings.Builder
	for i := range len(block) {
		if block[i] == '?' && i > 0 && strings.IndexByte(" \t\r\n[{,", block[i-1]) < 0 {
			hidden.WriteString(standIn)
		} else {
			hidden.WriteByte(block[i])
		}
	}
	return hidden.String()
}

func restoreQuestionMarks(v *frontmatter.Value) {
	v.Text = strings.ReplaceAll(v.Text, standIn, "?")
	for i := range v.Items {
		restoreQuestionMarks(&v.Items[i])
	}
	for i := range v.Keys {
		restoreQuestionMarks(&v.Keys[i].Value)
	}
}

// isString follows YAML 1.2, in which 1_000 and 010 are not numbers. A tag alone, as in !**/*.py, is null.
func isString(v frontmatter.Value) bool {
	if v.Type == frontmatter.Scalar {
		return strings.Contains(v.Text, "_") || len(v.Text) > 1 && v.Text[0] == '0' && strings.Trim(v.Text, "0123456789") == ""
	}
	return v.Type == frontmatter.String && (v.Text != "" || v.Tag == "")
}
