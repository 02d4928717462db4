// Exits while much of its output is still queued.
const count = parseInt(require('fs').readFileSync(0, 'latin1'));
console.log('a line of output\n'.repeat(count));
process.exit(0);
