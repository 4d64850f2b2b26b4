// Starts every threshold explorer on the page. One that cannot start keeps its static chart and table.
import { all } from "./explorer/dom.js";
import { Explorer } from "./explorer/explorer.js";

all(document, ".explorer").forEach(async (root, index) => {
  const settings = JSON.parse(all(root, "script")[0].textContent ?? "");
  try {
    const response = await fetch(settings.url);
    if (!response.ok) throw new Error(`${settings.url}: ${response.status}`);
    new Explorer(root, root.closest("figure")?.id || `explorer-${index + 1}`, settings, await response.json());
    root.dataset.status = "ready";
  } catch (error) {
    root.dataset.status = "failed";
    console.warn("The explorer shows its static chart instead.", error);
  }
});
