package claude_test

import (
	"fmt"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/claude"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// monorepo has 100,000 files in 10,000 folders, 60 scoped rules, and a CLAUDE.md in each of its 500 packages.
func monorepo(b *testing.B, profile tracer.Profile) (project *tracer.Project, packages []string) {
	tree := snapshot.NewMemory()
	tree.AddFile("/r/CLAUDE.md", "root\n")
	for i := range 60 {
		tree.AddFile(fmt.Sprintf("/r/.claude/rules/%d.md", i), fmt.Sprintf("---\npaths: t%d/**/*.{ts,tsx}, **/*.x%d\n---\nrule\n", i%50, i))
	}
	for i := range 500 {
		dir := fmt.Sprintf("/r/t%d/p%d", i/10, i%10)
		tree.AddFile(dir+"/CLAUDE.md", "package\n")
		for j := range 200 {
			tree.AddFile(fmt.Sprintf("%s/src/m%d/f%d.%s", dir, j/10, j, []string{"ts", "go"}[j%2]), "")
		}
		packages = append(packages, dir)
	}
	project, err := tracer.Open(tracer.Request{Root: "/r", Host: tracer.Host{Dir: "/r"}}, tree, []tracer.Profile{profile})
	if err != nil {
		b.Fatal(err)
	}
	return project, packages
}

func BenchmarkSweep(b *testing.B) {
	profile := claude.New()
	project, _ := monorepo(b, profile)
	folders, err := project.Files.Walk(b.Context(), func(int) {})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := project.Launch(profile, project.Cwd).Sweep(b.Context(), folders); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkLaunchInEveryPackage(b *testing.B) {
	profile := claude.New()
	project, packages := monorepo(b, profile)
	for b.Loop() {
		for _, dir := range packages {
			project.Launch(profile, dir).Trace(project.TargetAt(dir))
		}
	}
}
