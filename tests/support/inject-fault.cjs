// Loaded before the CLI with --require. FAULT names what goes wrong, and FAULT_AT where.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { isMainThread } = require("node:worker_threads");

// The command runs in a second thread, and the first only cleans up after it.
const { FAULT, FAULT_AT } = isMainThread ? {} : process.env;
const { appendFileSync } = fs;
let calls = 0;

function before(names, action) {
  for (const name of names) {
    const original = fs[name];
    fs[name] = (...args) => {
      action(String(args[0]), name);
      return original(...args);
    };
  }
}

function fail(code, syscall) {
  throw Object.assign(new Error(code), { code, syscall });
}

const isTurn = () => ++calls === Number(FAULT_AT);

if (FAULT === "kill") {
  before(
    ["mkdirSync", "writeFileSync", "renameSync", "rmSync"],
    () => isTurn() && process.kill(process.pid, "SIGKILL"),
  );
} else if (FAULT === "kill-at-rename") {
  // The step after the last rename counts too: it removes what that rename left.
  let hasRenamed = false;
  before(["renameSync", "rmSync"], (_, name) => {
    const counts = name === "renameSync" || hasRenamed;
    hasRenamed = name === "renameSync";
    if (counts && isTurn()) process.kill(process.pid, "SIGKILL");
  });
} else if (FAULT === "interrupt") {
  // Ctrl-C at the call that FAULT_ON names. With FAULT_BUSY, a synchronous stage without end follows.
  before([process.env.FAULT_ON], () => {
    if (!isTurn()) return;
    process.kill(process.pid, "SIGINT");
    while (process.env.FAULT_BUSY);
  });
} else if (FAULT === "full-disk") {
  before(["mkdirSync", "writeFileSync", "renameSync"], (_, name) => isTurn() && fail("ENOSPC", name));
} else if (FAULT === "failed-rename") {
  before(["renameSync"], (_, name) => isTurn() && fail("EBUSY", name));
} else if (FAULT === "unreadable") {
  before(["openSync", "readdirSync"], (path, name) => path === FAULT_AT && fail("EACCES", name));
} else if (FAULT === "edit") {
  // Output is staged only after the input has been read.
  before(
    ["fsyncSync", "mkdirSync"],
    (_, name) => name === process.env.FAULT_ON && calls++ === 0 && appendFileSync(FAULT_AT, "\n"),
  );
} else if (FAULT === "pause") {
  before(["renameSync"], () => {
    appendFileSync(`${FAULT_AT}.paused`, "");
    while (!fs.existsSync(FAULT_AT)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  });
}
syncBuiltinESMExports();
