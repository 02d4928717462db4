type Toolbox struct{ factor int }

func Constructor(factor int) Toolbox {
	fmt.Println(`made {`)
	return Toolbox{factor}
}

func (box *Toolbox) Wide(n int64) int64       { return n * int64(box.factor) }
func (box Toolbox) Half(x float64) float64    { return x / 2 }
func (box *Toolbox) Flip(truth bool) bool     { return !truth }
func (box *Toolbox) Corner(grid [][]byte) byte { return grid[0][1] }
func (box *Toolbox) Forget(numbers []int)     { sort.Ints(numbers) }

func (box *Toolbox) Shout(words []string) (loud []string) {
	for _, word := range words {
		loud = append(loud, word+"!")
	}
	return
}

func (box *Toolbox) Reverse(list *ListNode) (done *ListNode) {
	for ; list != nil; list = list.Next {
		done = &ListNode{list.Val, done}
	}
	return
}

func (box *Toolbox) Mirror(root *TreeNode) *TreeNode {
	if root == nil {
		return nil
	}
	return &TreeNode{root.Val, box.Mirror(root.Right), box.Mirror(root.Left)}
}

func (box *Toolbox) Find(root, node *TreeNode) *TreeNode {
	if root.Right != node {
		return nil
	}
	return node
}
