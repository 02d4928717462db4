// Does what its input says: answers, crashes, fills the memory or recurses.
const recurse = () => recurse() + 1;
const mood = require("fs").readFileSync("/dev/stdin", "utf8").trim();
if (mood === "right") console.log(mood);
else if (mood === "crash") throw new Error(mood);
else if (mood === "fill") Array.from({ length: 512 }, () => new Array(1 << 17).fill(0.5));
else recurse();
