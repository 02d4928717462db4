public class Toolbox {
    private readonly int factor;

    public Toolbox(int factor) { Console.WriteLine("made"); this.factor = factor; }
    public long Wide(long n) => n * factor;
    public double Half(double x) { return x / 2; }
    public bool Flip(bool truth) { return !truth; }
    public IList<string> Shout(IList<string> words) { return words.Select(word => word + "!").ToList(); }
    public char Corner(char[][] grid) { return grid[0].Last(); }
    public void Forget(List<int> numbers) { numbers.Clear(); }
    public ListNode Reverse(ListNode head, ListNode done = null) {
        return head == null ? done : Reverse(head.next, new ListNode(head.val, done));
    }
    public TreeNode Mirror(TreeNode root) {
        return root == null ? null : new TreeNode(root.val, Mirror(root.right), Mirror(root.left));
    }
    public TreeNode Find(TreeNode root, TreeNode node) { return root.right == node ? node : null; }
}
