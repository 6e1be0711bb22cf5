// The empty program is the least that any hook written in Go can cost.
package main

func main() {}
