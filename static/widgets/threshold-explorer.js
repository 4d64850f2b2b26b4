// Starts every threshold explorer on the page. One that cannot start says so, and keeps its static chart and table.
import { all } from "./explorer/dom.js";
import { Explorer } from "./explorer/explorer.js";

all(document, ".explorer[data-url]").forEach(async (root, index) => {
  try {
    const response = await fetch(root.dataset.url ?? "");
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    await new Explorer(root, root.closest("figure")?.id || `explorer-${index + 1}`, await response.json()).start();
  } catch (error) {
    root.dataset.status = "failed";
    console.warn("The explorer shows its static chart instead.", error);
  }
});
