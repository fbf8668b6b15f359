// Package billing issues invoices.
package billing

// Total adds up an invoice's lines, in cents.
func Total(lines []int) int {
	total := 0
	for _, cents := range lines {
		total += cents
	}
	return total
}
