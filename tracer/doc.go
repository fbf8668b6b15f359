// Package tracer is the engine. It knows no client: a [Request] opens a [Project], each [Profile] is launched
// in it once as a [Session], and a session gives a [Trace] of decisions for any number of targets.
//
// Absolute paths are in the form of package snapshot. Paths for people come from [Inputs.Show].
package tracer
