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
	Times     = "×"

	SelectionStart = "["
	SelectionEnd   = "]"

	All  = "●"
	Some = "◐"
	None = "·"
	Slot = "_"
	Yes  = "✓"
	No   = "✗"

	GaugeFull  = "▰"
	GaugeEmpty = "▱"

	Stripped = "┆"
	Lost     = "✗"
	Pointer  = "▶"
	Caret    = "▏"
	More     = "↓"
	Ellipsis = "…"
)

// The lines of the explorer's frame.
const (
	Horizontal, Vertical                = "─", "│"
	TopLeft, TopJoin, TopRight          = "╭", "┬", "╮"
	LeftJoin, RightJoin                 = "├", "┤"
	BottomLeft, BottomJoin, BottomRight = "╰", "┴", "╯"
)
