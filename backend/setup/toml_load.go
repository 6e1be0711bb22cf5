package setup

import "sayso/backend/store"

// LoadTOML decodes one of an agent's files into value, and returns its text. Errors name the line.
func LoadTOML(path string, value any) (string, error) {
	content, err := store.ReadText(path)
	if err != nil {
		return "", err
	}
	return decodeTOML(path, content, value)
}
