package ipc

// The requests of a supervisor. They need no token: the daemon knows a supervisor by the caller's ancestry.
const (
	// WorkerAsks takes a WorkerQuery, and gets Workers.
	WorkerAsks Type = "worker-asks"
	// AnswerWorker takes a WorkerAnswer.
	AnswerWorker Type = "answer-worker"
)

// WorkerQuery asks for the asks of the caller's workers.
type WorkerQuery struct {
	// WaitMillis is how long to wait for an ask that the caller can answer, or has not Seen.
	WaitMillis int64    `json:"wait_millis,omitempty"`
	Seen       []string `json:"seen,omitempty"`
}

// Workers is what a supervisor sees.
type Workers struct {
	Asks    []WorkerAsk `json:"asks"`
	Running []Worker    `json:"workers" jsonschema:"your workers that still run"`
}

// Worker is an agent that a supervisor launched.
type Worker struct {
	ID      string `json:"id"`
	Agent   string `json:"agent"`
	Profile string `json:"profile,omitempty"`
	Dir     string `json:"dir"`
}

// WorkerAsk is one ask of a worker.
type WorkerAsk struct {
	ID           string   `json:"id"`
	Worker       Worker   `json:"worker"`
	Branch       string   `json:"branch,omitempty"`
	Tool         string   `json:"tool"`
	Text         string   `json:"text" jsonschema:"the call, as the worker wrote it"`
	Detail       string   `json:"detail,omitempty" jsonschema:"a tool's arguments, or the text that the call would write"`
	Reason       string   `json:"reason" jsonschema:"why it asks"`
	Consequences []string `json:"consequences,omitempty"`
	PersonOnly   bool     `json:"person_only"`
	CanAnswer    bool     `json:"can_answer" jsonschema:"false where the ask is with the person"`
	SecondsLeft  int      `json:"seconds_left,omitempty" jsonschema:"until the ask goes to the person"`
}

// The decisions of a supervisor.
const (
	WorkerAllow    = "allow"
	WorkerDeny     = "deny"
	WorkerEscalate = "escalate"
)

// WorkerAnswer is a supervisor's decision about one ask.
type WorkerAnswer struct {
	ID       string `json:"id" jsonschema:"the ask's id"`
	Decision string `json:"decision" jsonschema:"allow (this once), deny, or escalate (to the person)"`
	Reason   string `json:"reason" jsonschema:"why; the history keeps it, a denied worker reads it, and the person reads it on an escalated ask"`
}
