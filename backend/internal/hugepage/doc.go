// Package hugepage has Linux cache the running program in huge pages. Read back from disk it lies in pages of 4 KiB,
// and mapping those is a sixth of each later start.
package hugepage
