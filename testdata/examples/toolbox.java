class Toolbox {
    private final int factor;

    public Toolbox(int factor) { System.out.println("made"); this.factor = factor; }
    public long wide(long n) { return n * factor; }
    public double half(double x) { return x / 2; }
    public boolean flip(boolean truth) { return !truth; }
    public List<String> shout(List<String> words) { words.replaceAll(word -> word + "!"); return words; }
    public char corner(char[][] grid) { return grid[0][grid[0].length - 1]; }
    public void forget(List<Integer> numbers) { numbers.clear(); }
    public ListNode reverse(ListNode head) { return reverse(head, null); }
    private ListNode reverse(ListNode head, ListNode done) {
        return head == null ? done : reverse(head.next, new ListNode(head.val, done));
    }
    public TreeNode mirror(TreeNode root) {
        return root == null ? null : new TreeNode(root.val, mirror(root.right), mirror(root.left));
    }
    public TreeNode find(TreeNode root, TreeNode node) { return root.right == node ? node : null; }
}
