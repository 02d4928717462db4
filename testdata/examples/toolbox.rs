use std::{cell::RefCell, rc::Rc};

struct Toolbox { factor: i32 }

fn first<'a>(row: &'a [Vec<char>]) -> &'a Vec<char> { &row[0] }

impl Toolbox {
    fn new(factor: i32) -> Self { println!("made"); Toolbox { factor } }
    fn wide(&self, n: i64) -> i64 { n * self.factor as i64 }
    fn half(&self, x: f64) -> f64 { x / 2.0 }
    fn flip(&mut self, truth: bool) -> bool { !truth }
    fn shout(&self, words: Vec<String>) -> Vec<String> { words.into_iter().map(|word| word + "!").collect() }
    fn corner(&self, grid: &[Vec<char>]) -> char { first(grid)[1] }
    fn forget(&self, numbers: &mut Vec<i32>) { numbers.clear() }

    fn reverse(&self, mut head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
        let mut done = None;
        while let Some(node) = head {
            done = Some(Box::new(ListNode { val: node.val, next: done }));
            head = node.next;
        }
        done
    }

    fn mirror(&self, root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
        let node = Rc::try_unwrap(root?).unwrap().into_inner();
        let (left, right) = (self.mirror(node.right), self.mirror(node.left));
        Some(Rc::new(RefCell::new(TreeNode { val: node.val, left, right })))
    }

    fn find(&self, root: Option<Rc<RefCell<TreeNode>>>, node: Option<Rc<RefCell<TreeNode>>>)
        -> Option<Rc<RefCell<TreeNode>>> {
        let right = root?.borrow().right.clone()?;
        node.filter(|node| Rc::ptr_eq(node, &right))
    }
}
