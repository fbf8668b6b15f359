package claude

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/imports"
)

// token is one @path in Markdown.
type token struct {
	span
	path     string
	doubtful bool
	// lost says that the client drops it, because of the punctuation after it.
	lost bool
}

// tokensIn finds the imports in a run of text that lies at offset.
func tokensIn(run string, offset int) []token {
	var tokens []token
	for from := 0; ; {
		at := strings.IndexByte(run[from:], '@')
		if at < 0 || len(tokens) > imports.MaxMentions {
			return tokens
		}
		at += from
		from = at + 1
		if before, _ := utf8.DecodeLastRuneInString(run[:at]); at > 0 && !chars.IsJSSpace(before) {
			continue
		}
		from += tokenLength(run[from:])
		if file, lost, ok := importPath(run[at+1 : from]); ok {
			tokens = append(tokens, token{span: span{offset + at, offset + from}, path: chars.Decode(file), lost: lost})
		}
	}
}

// tokenLength runs to white space or a backslash, except that a backslash and a space go on.
func tokenLength(text string) int {
	for i, r := range text {
		escapesSpace := strings.HasPrefix(text[i:], `\ `) || r == ' ' && strings.HasSuffix(text[:i], `\`)
		if !escapesSpace && (r == '\\' || chars.IsJSSpace(r)) {
			return i
		}
	}
	return len(text)
}

func importPath(written string) (file string, lost, ok bool) {
	written, _, _ = strings.Cut(written, "#")
	written = strings.ReplaceAll(written, `\ `, " ")
	file = strings.TrimRight(written, ".,;:!?)]}")
	if file == "" {
		return "", false, false
	}
	lost = file != written && !strings.EqualFold(path.Ext(file), ".md")
	return file, lost, strings.HasPrefix(file, "~/") || chars.IsAlphanumeric(rune(file[0])) || strings.Contains("._-/", file[:1])
}

// extension has its dot. A name that only starts with one, like .env, has none.
func extension(file string) string {
	name := path.Base(file)
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		return strings.ToLower(name[dot:])
	}
	return ""
}

const textExtensions = " md txt text json yaml yml toml xml csv html htm css scss sass less js jsx ts tsx mjs cjs mts cts" +
	" py pyi pyw rb erb rake go rs java kt kts scala c cpp cc cxx h hpp hxx cs swift sh bash zsh fish ps1 bat cmd env ini" +
	" cfg conf config properties sql graphql gql proto vue svelte astro ejs hbs pug jade php pl pm lua r dart ex exs erl" +
	" hrl clj cljs cljc edn hs lhs elm ml mli f f90 f95 for cmake make makefile gradle sbt rst adoc asciidoc org tex" +
	" latex lock log diff patch "

// isTextType goes by the name alone, as the client does.
func isTextType(file string) bool {
	ext := extension(file)
	return ext == "" || !strings.Contains(ext, " ") && strings.Contains(textExtensions, " "+ext[1:]+" ")
}
