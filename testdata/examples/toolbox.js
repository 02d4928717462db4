"use strict";
console.log(`loaded {`);

var Toolbox = function (factor) { this.factor = factor; };
Toolbox.prototype.wide = function (n) { return n * this.factor; };
Toolbox.prototype.half = (x) => x / 2;
Toolbox.prototype.flip = truth => !truth;
/** @param {string[]} words */
Toolbox.prototype.shout = (words) => words.map((word) => word + "!");
/** @param {character[][]} grid */
Toolbox.prototype.corner = (grid) => grid[0][1];
/** @param {number[]} numbers
 *  @return {void} */
Toolbox.prototype.forget = (numbers) => numbers.pop();
/** @param {ListNode} head
 *  @return {ListNode} */
Toolbox.prototype.reverse = function (head, done = null) {
    return head ? this.reverse(head.next, new ListNode(head.val, done)) : done;
};
/** @param {TreeNode} root
 *  @return {TreeNode} */
Toolbox.prototype.mirror = function (root) {
    return root && new TreeNode(root.val, this.mirror(root.right), this.mirror(root.left));
};
/** @param {TreeNode} root
 *  @param {TreeNode} node
 *  @return {TreeNode} */
Toolbox.prototype.find = (root, node) => (root.right === node ? node : null);
