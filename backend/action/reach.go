package action

// Contact is what an action does at a destination.
type Contact struct {
	To     Destination
	Effect Effect
	// Does says it for a person, without the destination, as in "deletes a customer".
	Does string
	// Target tells this change from others at the destination, as a request's
	// method and URL do. Where it is empty, the words of the command do.
	Target string
	// Wholesale is set where a whole table or database would be lost that is not one for tests. That matters on this machine too.
	Wholesale bool
}

// String says what happens and where, as in "deletes a customer at api.stripe.com".
func (c *Contact) String() string { return Show(c.Does + " " + c.To.phrase(c.Effect)) }

// AtDestination are the harms that happen at a destination. A command with one of them also has a Contact.
const AtDestination = DestroysInfrastructure | DestroysData | ChangesRegistry | DestroysHosted

// Effect is what happens at a destination.
type Effect uint8

// The effects, ordered so that max gives the one that needs the most care.
const (
	// Looks changes nothing.
	Looks Effect = iota
	// Routine is the everyday work of the project's own forge and tracker.
	Routine
	Changes
	// Sends speaks or pays in the person's name, or makes something public.
	Sends
	// Deletes also covers revoking, rotating, cancelling and disabling.
	Deletes
	// Leaks hands a secret to someone who should not have it.
	Leaks
)

// Destination is where a change lands.
type Destination struct {
	Kind DestinationKind
	// Name is a host, or a service such as "aws". Part is what lies in it: a
	// database, a profile, a context, a repository. Either may hold a Hole.
	Name, Part string
	// Local is set for loopback, sockets, files, and this machine's containers and clusters.
	Local bool
}

// DestinationKind says how a destination is spoken of.
type DestinationKind uint8

// The kinds of destination.
const (
	Host DestinationKind = iota
	Database
	Cluster
	Account
	Repository
	Server // an MCP server
	// Implied stands for wherever a script or a task leads of which only the name is known.
	Implied
)

// String is the name by which rules and saved actions know the destination, as in "db.example.com/shop".
func (d Destination) String() string {
	if d.Part == "" {
		return d.Name
	}
	return d.Name + "/" + d.Part
}

func (d Destination) phrase(effect Effect) string {
	at := "at "
	if effect == Leaks {
		at = "to "
	}
	switch {
	case d.Name == Hole:
		return at + "a destination that is not known beforehand"
	case d.Kind == Database && d.Local && d.Part == "":
		return "in a local database"
	case d.Kind == Database && d.Local:
		return "in the local database " + d.Part
	case d.Kind == Database && d.Part != "":
		return "in " + d.Part + " on " + d.Name
	case d.Kind == Database:
		return "on " + d.Name
	case d.Kind == Cluster && d.Part == Hole:
		return "in a cluster that is not known beforehand"
	case d.Kind == Cluster:
		return "in the cluster " + d.Part
	case d.Kind == Implied:
		return "(going by the name " + d.Name + ")"
	case d.Kind == Server && d.Part != "":
		return "through the MCP server " + d.Part
	case d.Kind == Account && d.Part != "":
		return at + d.Name + " (" + d.Part + ")"
	default:
		return at + d.String()
	}
}
