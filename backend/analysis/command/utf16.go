package command

import (
	"encoding/binary"
	"unicode/utf16"
)

// utf16Mark starts the files that Windows PowerShell writes.
const utf16Mark = "\xff\xfe"

// FromUTF16 decodes little-endian text.
func FromUTF16(data []byte) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}
