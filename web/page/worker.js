// Runs Python away from the page, which can end it at any time.

const FOLDER = "/files";
const USUAL_MEGABYTES = 1024;
let pyodide, server, watch;

// A browser gives a worker gigabytes, and a phone then closes the whole tab.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength > (watch?.megabytes ?? USUAL_MEGABYTES) * 2 ** 20) {
    postMessage({ ended: "memory" });
    throw new RangeError("out of memory");
  }
  return grow.call(this, pages);
};

function send(text) {
  const message = JSON.parse(text);
  if ("watch" in message) watch = message.watch;
  postMessage(message);
}

async function start(runtime) {
  const script = (name) => URL.createObjectURL(new Blob([runtime[name]], { type: "text/javascript" }));
  importScripts(script("pyodide.js"), script("pyodide.asm.js"));
  // The page has loaded all that Python needs, so nothing here goes to the network.
  self.fetch = async (url) =>
    new Response(runtime[String(url).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  pyodide = await loadPyodide({
    indexURL: new URL("runtime/", location.href).href,
    env: { PYTHONHASHSEED: "0", PYTHONUTF8: "1" },
    jsglobals: {},
    stdin: () => null,
  });
  pyodide.unpackArchive(await runtime["packages.zip"].arrayBuffer(), "zip");
  pyodide.FS.mkdir(FOLDER);
  pyodide.FS.mount(pyodide.FS.filesystems.WORKERFS, {}, FOLDER);
  server = pyodide.pyimport("tilerules._web.server").Server(FOLDER, send);
}

let started;
onmessage = async ({ data: { runtime, request, files } }) => {
  try {
    await (started ??= start(runtime));
    if (!request) return;
    pyodide.FS.unmount(FOLDER);
    pyodide.FS.mount(pyodide.FS.filesystems.WORKERFS, { blobs: files }, FOLDER);
    server.serve(JSON.stringify(request));
  } catch (error) {
    postMessage({ ended: "died", details: String(error?.message ?? error) });
  }
};
