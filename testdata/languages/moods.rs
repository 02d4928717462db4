// Does what its input says: answers from a thread, crashes, fills the memory or recurses.
use std::hint::black_box;

fn recurse(depth: u64) -> u64 {
    if depth > 1 << 25 { 0 } else { black_box(recurse(depth + 1)) + 1 }
}

fn main() {
    let mut mood = String::new();
    std::io::stdin().read_line(&mut mood).unwrap();
    match mood.trim() {
        "right" => std::thread::spawn(|| println!("right")).join().unwrap(),
        "crash" => panic!("crash"),
        "fill" => drop(black_box(vec![1u8; 512 << 20])),
        _ => println!("{}", recurse(0)),
    }
}
