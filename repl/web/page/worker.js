// The worker starts the Go program from the page's first message, and hands it the rest.

/** @param {string} base64 */
async function start(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const program = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const go = new Go();
  const response = new Response(program, { headers: { "Content-Type": "application/wasm" } });
  const { instance } = await WebAssembly.instantiateStreaming(response, go.importObject);
  // It runs up to its first wait at once, and ends only by a fault.
  go.run(instance).finally(() => reportError(new Error("the engine has ended")));
}

/** @type {Promise<void> | undefined} */
let started;

onmessage = ({ data }) => {
  if (started) started.then(() => receive(data.request, data.bytes)).catch(reportError);
  else started = start(data);
};
