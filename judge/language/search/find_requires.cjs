// Prints the files that the JavaScript sources among the arguments load, without running them.
//
// Any text may be what `require` is given, so Node's resolver is asked about each likely one.
const fs = require("fs");
const path = require("path");
const { createRequire } = require("module");

/** @type {Set<string>} */
const files = new Set(process.argv.slice(2).map((name) => path.resolve(name)));

/** Those that are reached by an absolute path, which would not lead to a copy. */
const absolute = new Set();

/** @param {string} name @param {string} from */
function find(name, from) {
    let found;
    try {
        found = createRequire(from).resolve(name);
    } catch {
        return;
    }
    if (!path.isAbsolute(found) || !/\.([cm]?js|json|node)$/.test(found)) return;
    files.add(found);
    if (path.isAbsolute(name) || absolute.has(from)) absolute.add(found);
}

/** A text such as "./parts/" may begin a name that is computed, so all in that folder is taken.
 * @param {string} text @param {string} from */
function findInFolder(text, from) {
    const folder = path.join(path.dirname(from), text);
    if (!/^\..*\/$/.test(text) || !fs.existsSync(folder)) return;
    for (const name of fs.readdirSync(folder)) find(text + name, from);
}

/** @param {string} code @returns {string[]} */
function textsOf(code) {
    return code.split(/["'`]|\$\{/).filter((text) => /^[^(){};=,*]+$/.test(text));
}

/** @param {string} file */
function follow(file) {
    for (const line of fs.readFileSync(file, "utf8").split("\n")) {
        if (!/require|import|from|__dirname|["'`]\.\.?\//.test(line)) continue;
        const joined = line.split("__dirname").slice(1).map((rest) => textsOf(rest).join("/"));
        for (const text of new Set([...textsOf(line), ...joined.map((name) => "./" + name)])) {
            find(text, file);
            findInFolder(text, file);
        }
    }
}

/** Adds the nearest package.json, and in an installed package those above it too.
 * @param {string} place */
function addManifests(place) {
    const folder = path.dirname(place);
    const manifest = path.join(folder, "package.json");
    const exists = fs.existsSync(manifest);
    if (exists) files.add(manifest);
    if (folder !== "/" && (!exists || folder.includes("/node_modules/"))) addManifests(folder);
}

const given = files.size;
for (const file of files) if (!/\.(json|node)$/.test(file)) follow(file);
if (files.size > given) [...files].forEach(addManifests);
for (const file of files) console.log(absolute.has(file) ? file : path.relative(".", file));
