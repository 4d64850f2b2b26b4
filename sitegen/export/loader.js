// An exported page holds its scripts and data in one gzip stream. This answers requests for them from it.
(() => {
  const base = URL.canParse(".", document.baseURI) ? document.baseURI : "file:///";
  /** Stands in for `import.meta.url`, and names each file. @param {string | URL} url */
  const address = (url) => new URL(url, base).href.replace(/[?#].*/, "");
  /** @type {Map<string, Blob>} */
  const files = new Map();
  /** @type {Record<string, string>} */
  const imports = {};

  async function unpack() {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    /** @type {{files: [url: string, name: string, type: string, size: number][], stream: string}} */
    const packed = JSON.parse(document.getElementById("site-packed")?.textContent ?? "");
    const bytes = new Blob([Uint8Array.from(atob(packed.stream), (letter) => letter.charCodeAt(0))]);
    const all = await new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
    let start = 0;
    for (const [url, name, type, size] of packed.files) {
      const file = all.slice(start, (start += size), type);
      files.set(address(url), file);
      imports[name] = imports[address(url)] = URL.createObjectURL(file);
    }
  }
  const unpacked = unpack();

  const fetchOutside = fetch;
  window.fetch = async (request, options) => {
    await unpacked;
    const file = files.get(address(request instanceof Request ? request.url : request));
    return file ? new Response(file) : fetchOutside(request, options);
  };
  for (const { prototype } of [HTMLScriptElement, HTMLImageElement]) {
    const { get, set } = Object.getOwnPropertyDescriptor(prototype, "src") ?? {};
    Object.defineProperty(prototype, "src", {
      get,
      set(url) {
        set?.call(this, imports[address(url)] ?? url);
      },
    });
  }

  window.Worker = class extends Worker {
    /** @param {string | URL} url @param {WorkerOptions} [options] */
    constructor(url, options) {
      super(imports[address(url)] ?? url, options);
    }
  };

  /** Scripts start later here than on the site, so one that waits for the page to load need not. */
  function replayLoading() {
    for (const target of /** @type {EventTarget[]} */ ([window, document])) {
      const listen = target.addEventListener.bind(target);
      target.addEventListener = (type, listener, options) => {
        const isPast = type === "DOMContentLoaded" || (type === "load" && document.readyState === "complete");
        if (isPast && typeof listener === "function") setTimeout(() => listener(new Event(type)));
        else listen(type, listener, options);
      };
    }
  }

  unpacked.then(() => {
    replayLoading();
    const map = { type: "importmap", text: JSON.stringify({ imports }) };
    document.head.append(Object.assign(document.createElement("script"), map));
    for (const waiting of document.querySelectorAll("script[data-packed]")) {
      const { packed = "", type = "" } = /** @type {HTMLElement} */ (waiting).dataset;
      waiting.replaceWith(Object.assign(document.createElement("script"), { type, async: false, src: imports[packed] }));
    }
  });
})();
