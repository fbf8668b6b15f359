package frontmatter

import "strings"

// Most front matter is a few keys, each with a string or a list of strings. Setting up yaml.v3 for each such block
// is the largest cost of tracing one path, so this file reads that shape and declines every other.
// FuzzPlain holds it to yaml.v3's answer.

const (
	maxPlainBytes = 4 << 10
	maxPlainKey   = 64
	letters       = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func parsePlain(block string, firstLine int) (_ Value, ok bool) {
	if len(block) > maxPlainBytes || strings.ContainsFunc(block, func(r rune) bool { return r != '\n' && (r < ' ' || r > '~') }) {
		return Value{}, false
	}
	lines := strings.Split(strings.TrimSuffix(block, "\n"), "\n")
	mapping := Value{Type: Mapping, Line: firstLine}
	for at := 0; at < len(lines); {
		name, rest, found := strings.Cut(lines[at], ":")
		if !found || name == "" || len(name) > maxPlainKey || strings.Trim(name, letters) != "" {
			return Value{}, false
		}
		key := Key{Name: name, Line: firstLine + at}
		at++
		if text, inline := strings.CutPrefix(rest, " "); inline {
			key.Value, ok = plainString(text, key.Line)
		} else {
			key.Value = plainList(lines[at:], firstLine+at)
			at, ok = at+len(key.Value.Items), rest == "" && len(key.Value.Items) > 0
		}
		if !ok {
			return Value{}, false
		}
		mapping.Keys = append(mapping.Keys, key)
	}
	return mapping, true
}

// plainList takes as many lines as are items with the first one's indentation.
func plainList(lines []string, firstLine int) Value {
	list := Value{Type: List, Line: firstLine}
	for i, line := range lines {
		indent := lines[0][:len(lines[0])-len(strings.TrimLeft(lines[0], " "))]
		text, isItem := strings.CutPrefix(line, indent+"- ")
		item, ok := plainString(text, firstLine+i)
		if !isItem || !ok {
			break
		}
		list.Items = append(list.Items, item)
	}
	return list
}

func plainString(text string, line int) (_ Value, ok bool) {
	switch {
	case len(text) < 2:
	case text[0] == '"' || text[0] == '\'':
		quote := text[:1]
		text, ok = strings.CutSuffix(text[1:], quote)
		ok = ok && !strings.ContainsAny(text, quote+`\`)
	default:
		// With a space or a slash in it, it is no boolean and no null.
		ok = strings.Contains(letters, text[:1]) && strings.ContainsAny(text, " /") && !strings.ContainsAny(text, ":#") && !strings.HasSuffix(text, " ")
	}
	return Value{Type: String, Text: text, Line: line}, ok
}
