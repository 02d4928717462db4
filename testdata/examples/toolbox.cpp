#include <iostream>
using namespace std;

class Toolbox {
    int factor;

public:
    explicit Toolbox(int factor) : factor{factor} { cout << "made" << endl; }
    long long wide(long long n) { return n * factor; }
    double half(double x) { return x / 2; }
    bool flip(bool truth) const { return !truth; }
    vector<string> shout(vector<string> words) {
        for (auto &word : words) word += "!";
        return words;
    }
    char corner(const vector<vector<char>> &grid) { return grid[0].back(); }
    void forget(vector<int> &numbers) { numbers.clear(); }
    ListNode *reverse(ListNode *head, ListNode *done = nullptr) {
        return head ? reverse(head->next, new ListNode(head->val, done)) : done;
    }
    TreeNode *mirror(TreeNode *root) {
        return root ? new TreeNode(root->val, mirror(root->right), mirror(root->left)) : nullptr;
    }
    TreeNode *find(TreeNode *root, TreeNode *node) { return root->right == node ? node : nullptr; }
};
