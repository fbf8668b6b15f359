package theme

// The explorer's glyphs. Each is one cell wide, and says without colour what a colour also says.
const (
	Cursor       = "▌"
	Folded       = "▸"
	Unfolded     = "▾"
	Instructions = "◆"
	Finding      = "!"
	LaunchFolder = "⌂"
	Link         = "→"

	OnRead    = "+"
	Subfolder = "↳"
	Changed   = "*"
	SameFile  = "="
	Nothing   = "–"

	All  = "●"
	Some = "◐"
	None = "·"
	Yes  = "✓"
	No   = "✗"

	GaugeFull  = "▰"
	GaugeEmpty = "▱"

	Stripped = "┆"
	Lost     = "✗"
	Pointer  = "▶"
	Caret    = "▏"
)
