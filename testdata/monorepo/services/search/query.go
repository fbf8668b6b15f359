// Package search finds products.
package search

import "strings"

// Terms splits a query into lower-case words.
func Terms(query string) []string {
	return strings.Fields(strings.ToLower(query))
}
