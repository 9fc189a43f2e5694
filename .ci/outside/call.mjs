// Calls each program of the WebAssembly module, which gets no imports.
import assert from "node:assert";
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
const programs = Object.entries(instance.exports).filter(([name]) => name.startsWith("run_"));
assert.equal(programs.length, 9);
for (const [name, program] of programs) {
    program();
    console.log(`${name} ... ok`);
}
