package tui

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ruletrace/ruletrace/tui/internal/testbin"
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, pattern := range []string{"../README.md", "../docs/*.md", "../docs/clients/*.md"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			texts[filepath.ToSlash(file)] = string(text)
		}
	}
	return texts
}

// TestDocumentedExamples runs each "$ ruletrace" line of the README and the manual, and compares what it prints.
func TestDocumentedExamples(t *testing.T) {
	examples := regexp.MustCompile("(?m)^\\$ ruletrace (.*)\n((?:[^$`\n].*\n|\n)*)")
	ran := map[string]int{}
	for page, text := range pages(t) {
		for _, example := range examples.FindAllStringSubmatch(text, -1) {
			if !strings.Contains(example[1], "testdata/") {
				continue // it is about the reader's own repository
			}
			cmd := exec.Command(testbin.Path(t), strings.Fields(example[1])...)
			cmd.Dir = ".."
			out, err := cmd.Output()
			shown := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(example[2])+"\n"), `\.\.\.`+"\n", `(?:.*\n)*`)
			if err != nil && cmd.ProcessState.ExitCode() != exitWarnings || !regexp.MustCompile(`\A`+shown+`\z`).Match(out) {
				t.Errorf("%s: ruletrace %s: %v, and it prints:\n%s", page, example[1], err, out)
			}
			ran[page]++
		}
	}
	if ran["../README.md"] < 2 {
		t.Errorf("found too few examples: %v", ran)
	}
}

func TestDocumentedLinksLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`[^\\]\]\(([^):#]+)[#)]`)
	for page, text := range pages(t) {
		for _, link := range links.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestDocumentedConfiguration(t *testing.T) {
	_, rest, _ := strings.Cut(pages(t)["../docs/ci.md"], "```yaml\n")
	config, _, _ := strings.Cut(rest, "```")
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, ".ruletrace.yml"), []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
	out, _ := exec.Command(testbin.Path(t), "check", "--root", root).CombinedOutput()
	if err := validate("config", config); err != nil || !strings.Contains(string(out), "client-uncovered · claude") {
		t.Errorf("%v\n%s", err, out)
	}
}
