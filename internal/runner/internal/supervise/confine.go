package supervise

// Confinement is the means by which commands are kept from the hidden files.
type Confinement string

// The means, from the best.
const (
	// Namespaces cover the hidden paths, and leave the rest of the file system as it is.
	Namespaces Confinement = "namespaces"
	// Landlock allows what lies beside the hidden paths. So a command cannot make a file in a folder above one.
	Landlock   Confinement = "landlock"
	Unconfined Confinement = "none"
)

// setup is the first message to a supervisor.
type setup struct {
	Confinement Confinement
	// Hidden has whole paths without links.
	Hidden []string
	// Scratch is the folder beneath which every supervisor of a pool keeps its runs' files.
	Scratch string
}
