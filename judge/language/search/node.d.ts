// The part of Node that the search uses. Debian has Node's own types only with its own Node.
declare const process: { argv: string[] };
declare const console: { log(text: string): void };

declare module "fs" {
    function existsSync(path: string): boolean;
    function readdirSync(path: string): string[];
    function readFileSync(path: string, encoding: "utf8"): string;
}

declare module "path" {
    function dirname(path: string): string;
    function isAbsolute(path: string): boolean;
    function join(...parts: string[]): string;
    function relative(from: string, to: string): string;
    function resolve(path: string): string;
}

declare module "module" {
    function createRequire(from: string): { resolve(name: string): string };
}
