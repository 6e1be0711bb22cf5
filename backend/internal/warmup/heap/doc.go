// Package heap has an idle core ask Linux for the pages that the hook is about to
// allocate from. Otherwise the hook stops for a page fault on each of them.
//
// Of the packages with work at start-up it imports only syscall, so that Go
// initializes it before the rest.
package heap
