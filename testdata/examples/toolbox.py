class Toolbox:
    def __init__(self, factor: int):
        print("made")
        self.factor = factor

    def wide(self, n: int) -> int: return n * self.factor
    def half(self, x: float) -> float: return x / 2
    def flip(self, truth): return not truth
    def shout(self, words: List[str]) -> List[str]: return [word + "!" for word in words]
    def corner(self, grid: List[List[str]]) -> str: return grid[0][-1]
    def forget(self, numbers: List[int]) -> None: numbers.clear()

    def reverse(self, head: Optional[ListNode]) -> Optional[ListNode]:
        done = None
        while head:
            done, head = ListNode(head.val, done), head.next
        return done

    def mirror(self, root):
        """
        :type root: TreeNode
        :rtype: TreeNode
        """
        return root and TreeNode(root.val, self.mirror(root.right), self.mirror(root.left))

    def find(self, root: 'TreeNode', node: 'TreeNode') -> 'TreeNode':
        return node if root.right is node else None
