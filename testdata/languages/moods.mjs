// Does what its input says: answers, crashes, fills the memory or recurses.
import fs from "fs";

const recurse = () => recurse() + 1;
const mood = (await fs.promises.readFile("/dev/stdin", "utf8")).trim();
if (mood === "right") console.log(mood);
else if (mood === "crash") console.log(mood.absent.length);
else if (mood === "fill") Array.from({ length: 512 }, () => new Array(1 << 17).fill(0.5));
else recurse();
