package history

// SetLimits lets tests reach the bounds with few records.
func (h *History) SetLimits(records, bytes uint64) { h.maxRecords, h.maxBytes = records, bytes }

var SearchText = searchText
