package survey

import (
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// Fold is a part of the tree, with how much of it a file reaches.
type Fold struct {
	// Path is a folder with all below it ("src/", or "./"), the files directly in one ("src/*"), or one file.
	Path           string
	Reached, Files int

	folder int // -1 if it cannot be unfolded
}

// Folded sums the reached files up in about most rows, unfolding the largest partly reached folders first.
// The root is always unfolded, so there can be more.
func (r *ClientReach) Folded(most int) []Fold {
	if r.Files == 0 {
		return nil
	}
	totals := r.tree.countUp(everyFile)
	rows := []Fold{{Path: "./", Reached: r.Files, Files: totals[0]}}
	for {
		next := -1
		for i, row := range rows {
			if row.folder >= 0 && row.Reached < row.Files && (next < 0 || row.Reached > rows[next].Reached) {
				next = i
			}
		}
		if next < 0 {
			slices.SortFunc(rows, func(a, b Fold) int { return strings.Compare(a.Path, b.Path) })
			return rows
		}
		if parts := r.unfold(rows[next].folder, totals); rows[next].folder == 0 || len(parts) == 1 || len(rows)+len(parts)-1 <= most {
			rows = slices.Replace(rows, next, next+1, parts...)
		} else {
			rows[next].folder = -1
		}
	}
}

func (r *ClientReach) unfold(index int, totals []int) []Fold {
	folder, prefix := r.tree.folders[index], r.tree.prefix(index)
	var parts []Fold
	own := Fold{Path: prefix + "*", Files: len(folder.Files), folder: -1}
	only := ""
	for i, file := range folder.Files {
		if r.reaches(index, i) {
			own.Reached, only = own.Reached+1, file.Name
		}
	}
	if own.Reached == 1 {
		own.Path, own.Files = prefix+only, 1
	}
	if own.Reached > 0 {
		parts = append(parts, own)
	}
	for _, name := range folder.Folders {
		if sub, found := r.tree.folderAt[snapshot.Child(folder.Path, name)]; found && r.below[sub] > 0 {
			parts = append(parts, Fold{r.tree.prefix(sub), r.below[sub], totals[sub], sub})
		}
	}
	return parts
}
