package word

import (
	"slices"
	"strings"

	"sayso/backend/text/dotenv"
	"sayso/backend/text/mask"
)

// SampleSecret is a made-up credential, on which filters are tried where the real one is not known.
const SampleSecret = "q7Zk2Xv9Bm4Lr8Tc1Wy6Hd3Np5Gs0Jf7Ua2Ei9Ox4"

// SampleSetting is a line that assigns the SampleSecret.
const SampleSetting = "API_KEY=" + SampleSecret

const (
	// A value in a file may be a short password, so less of it may show than a HarmlessExcerpt.
	harmlessOfValue = 8
	shortestValue   = 4
	maxLines        = 64 << 10
)

// IsLoose reports whether the call took the secret from where it was kept, and holds it in no variable of its own name.
func (s Secret) IsLoose() bool { return s.Variable == "" && (s.File != "" || s.Issuer != "") }

// Scrambled returns the secret in a form that is not known, so that no filter can pick a name out of it.
func (s Secret) Scrambled() Secret {
	s.Lines, s.Values = SampleSecret, SampleSecret
	return s
}

// WithLines returns the secret whose text is in the form of .env.
func (s Secret) WithLines(text string) Secret {
	if len(text) > maxLines {
		return s.Scrambled()
	}
	var lines, names, values []string
	for line := range strings.SplitSeq(text, "\n") {
		uncommented := strings.TrimLeft(line, "# \t")
		switch entries := dotenv.Entries(uncommented); {
		case len(entries) > 0:
			names, values = append(names, entries[0].Name), append(values, sensitive(entries[0].Value))
		case strings.HasPrefix(strings.TrimSpace(line), "#") && mask.Text(line) == line:
			continue
		default:
			values = append(values, strings.TrimSpace(uncommented))
		}
		lines = append(lines, line)
	}
	// A value such as "dev" in dev_mode=dev would be found again in the name.
	values = slices.DeleteFunc(values, func(value string) bool {
		return strings.HasPrefix(value, "${") || slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, value) })
	})
	// The last line of a key ends with "=", and so looks like an assignment by itself.
	for _, entry := range dotenv.Entries(text) {
		if strings.Contains(entry.Value, "\n") {
			values = append(values, entry.Value)
		}
	}
	s.Lines, s.Values = strings.Join(lines, "\n"), strings.Join(append(values, SampleSecret), "\n")
	return s
}

// sensitive is the password of a URL that has one, and otherwise the whole value.
func sensitive(value string) string {
	_, address, _ := strings.Cut(value, "://")
	if _, password, _ := strings.Cut(address[:max(0, strings.LastIndexByte(address, '@'))], ":"); len(password) >= shortestValue {
		return password
	}
	return value
}

// Reveals reports whether text holds more than a harmless excerpt of any of the values, which stand one to a line.
func Reveals(text, values string) bool {
	for value := range strings.SplitSeq(values, "\n") {
		size := min(len(value), harmlessOfValue+1)
		if value == SampleSecret {
			size = HarmlessExcerpt + 1
		}
		for start := 0; size >= shortestValue && start+size <= len(value); start++ {
			if strings.Contains(text, value[start:start+size]) {
				return true
			}
		}
	}
	return false
}

// MapSecrets returns the word's taint with each secret changed, or dropped where keep is false.
func (w Word) MapSecrets(change func(Secret) (changed Secret, keep bool)) Word {
	var parts []Part
	for part := range w.Taint().Parts() {
		if secret, isSecret := part.(Secret); !isSecret {
			parts = append(parts, part)
		} else if changed, keep := change(secret); keep {
			parts = append(parts, changed)
		}
	}
	return From(parts...)
}

// Secrets is Taint without the settings.
func (w Word) Secrets() Word {
	var parts []Part
	for _, secret := range Find[Secret](w) {
		parts = append(parts, secret)
	}
	return From(parts...)
}

// CutValues returns the word's taint once a value has been cut out of it in a way that is not followed.
func (w Word) CutValues() Word {
	return w.MapSecrets(func(s Secret) (Secret, bool) {
		if s.IsContent {
			s.IsContent = false
			return s.Scrambled(), true
		}
		return s, true
	})
}

// HasContent reports whether the word holds lines of a secret file.
func (w Word) HasContent() bool {
	return slices.ContainsFunc(Find[Secret](w), func(s Secret) bool { return s.IsContent })
}

// Either returns the word that stands for any of some words: it is unknown, and has the taint of each.
func Either(words ...Word) Word { return Concat(words...).Taint().Or(Unknown) }
