// Does what its input says: answers, crashes, fills the memory or recurses.
package main

import (
	"bytes"
	"fmt"
)

func recurse() int { return recurse() + 1 }

func main() {
	var mood string
	fmt.Scan(&mood)
	switch mood {
	case "right":
		fmt.Println(mood)
	case "crash":
		panic(mood)
	case "fill":
		fmt.Println(len(bytes.Repeat([]byte{1}, 512<<20)))
	default:
		recurse()
	}
}
