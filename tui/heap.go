package tui

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// delayFirstCollection lets the heap reach 64 MB before the garbage collector first runs, instead of 4 MB. A survey
// keeps most of what it allocates early on, so the collections on the way up free little and slow both cores.
var delayFirstCollection = sync.OnceFunc(func() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(1600)
	// The first collection finds this object dead. One of under 16 bytes could share its block with a live one.
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
})
