// Downloads and starts the WebAssembly.

/**
 * @param {string[]} names
 * @param {HTMLProgressElement} bar
 * @returns {Promise<ArrayBuffer[]>}
 */
function download(names, bar) {
  const shares = names.map(() => 0);
  return Promise.all(names.map((name, index) => new Promise((resolve, reject) => {
    // Unlike fetch, this reports progress.
    const request = new XMLHttpRequest();
    request.open("GET", new URL(name, import.meta.url));
    request.responseType = "arraybuffer";
    request.onprogress = ({ loaded, total }) => {
      // A server that compresses gives no total. Each file is a few megabytes.
      shares[index] = total > 0 ? loaded / total : loaded / (loaded + 1e6);
      bar.value = shares.reduce((sum, share) => sum + share) / names.length;
    };
    request.onloadend = () => request.status === 200
      ? resolve(request.response)
      : reject(new Error(`${name} could not be downloaded (${request.statusText || "no answer"}).`));
    request.send();
  })));
}

/**
 * @param {HTMLProgressElement} bar
 * @param {(line: string) => void} warn
 * @returns {Promise<Program>}
 */
export async function loadProgram(bar, warn) {
  const [script, [wasmBinary, art]] = await Promise.all([
    import(new URL("flipbook.js", import.meta.url).href),
    download(["flipbook.wasm", "flipbook.data"], bar),
  ]);
  if (!WebAssembly.validate(wasmBinary)) {
    throw new Error("This browser lacks WebAssembly's SIMD or exceptions, which flipbook needs. Try a newer one.");
  }
  return script.default({ wasmBinary, getPreloadedPackage: () => art, printErr: warn });
}
