package supervise

// Confinement is the means by which commands are kept from the hidden files.
type Confinement string

// The means, from the best.
const (
	// Namespaces cover the hidden paths, and leave the rest of the file system as it is.
	Namespaces Confinement = "namespaces"
	// Landlock allows what lies beside the hidden paths, and the supervisor makes new files above them.
	Landlock   Confinement = "landlock"
	Unconfined Confinement = "none"
)

// setup is the first message to a supervisor.
type setup struct {
	Confinement Confinement
	// Hidden has whole paths without links.
	Hidden []string
	// Private has folders of the user's, which a Strict program cannot read even where they lie among the system's.
	Private []string
	// HasOwnProcesses gives the supervisor a PID namespace, with Namespaces.
	HasOwnProcesses bool
	// Share and Shares say which of so many parts of the cores its commands get.
	Share, Shares int
	// Scratch is the folder beneath which every supervisor of a pool keeps its runs' files.
	Scratch string
}
