// Makes timed waits, and names each that ends too soon. One that never ends makes this too slow.
use std::sync::{mpsc, Condvar, Mutex};
use std::time::{Duration, Instant};

fn check(name: &str, wait: impl Fn(Duration)) {
    let start = Instant::now();
    wait(Duration::from_millis(20));
    if start.elapsed() < Duration::from_millis(15) {
        println!("{}", name);
    }
}

fn main() {
    let (_sender, receiver) = mpsc::channel::<()>();
    let mutex = Mutex::new(());
    check("sleep", std::thread::sleep);
    check("channel", |time| assert!(receiver.recv_timeout(time).is_err()));
    check("condition", |time| drop(Condvar::new().wait_timeout(mutex.lock().unwrap(), time)));
    println!("done");
}
