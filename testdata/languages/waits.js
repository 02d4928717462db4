// Makes timed waits, and names each that ends too soon. One that never ends makes this too slow.
let start = performance.now();

function check(name) {
    if (performance.now() - start < 15) console.log(name);
    start = performance.now();
}

Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
check("atomics");
setTimeout(() => {
    check("timer");
    console.log("done");
}, 20);
