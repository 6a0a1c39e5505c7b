package verbs

// Score is how the rule fared against the readOnlyHint of some servers' own authors.
type Score struct {
	Servers int
	// Wrong of the Tools got the other access.
	Tools, Wrong int
	// CalledReads of the Writes were taken for reads.
	Writes, CalledReads int
}

// HeldOut is the score of the built-in words on servers to which they were not fitted. README.md has the method.
var HeldOut = Score{Servers: 7, Tools: 483, Wrong: 28, Writes: 215, CalledReads: 4}
