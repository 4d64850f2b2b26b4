// Marks the words that a search found, in the section that it led to, and brings the first into view.

/** The section's text, without formulas and drawings. @param {Element} article @param {Element | null} heading */
function textNodes(article, heading) {
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  if (heading) walker.currentNode = heading;
  const nodes = [];
  while (walker.nextNode()) {
    const parent = /** @type {Element} */ (walker.currentNode.parentElement);
    const within = parent.closest(".prose :is(h1, h2, h3, h4, h5, h6)[id]");
    if (within && within !== heading) break;
    if (!parent.closest("math, svg, nav, script, style, .widget > :not(figcaption)")) nodes.push(/** @type {Text} */ (walker.currentNode));
  }
  return nodes;
}

/** A phrase may run through several nodes, as when one word of it is in italics. @param {Text[]} nodes @param {string} phrase */
function mark(nodes, phrase) {
  const words = phrase.match(/[\p{L}\p{N}]+/gu);
  if (!words) return [];
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${words.join("[^\\p{L}\\p{N}]*")}(?![\\p{L}\\p{N}])`, "giu");
  // Blocks may meet with no space between them.
  const texts = nodes.map((node) => `${node.data} `);
  const ranges = [];
  for (const { index, 0: match } of texts.join("").matchAll(pattern)) {
    let start = 0;
    for (const [position, node] of nodes.entries()) {
      const [from, to] = [Math.max(0, index - start), Math.min(node.length, index + match.length - start)];
      if (from < to && !node.parentElement?.closest("mark.found")) ranges.push({ node, from, to });
      start += texts[position].length;
    }
  }
  // From the end, as each mark splits its node.
  return ranges.reverse().map(({ node, from, to }) => {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    const made = Object.assign(document.createElement("mark"), { className: "found" });
    range.surroundContents(made);
    return made;
  }).reverse();
}

/** @param {Element} article @param {string[]} phrases The best first. */
export async function showFound(article, phrases) {
  const heading = document.querySelector(":target");
  const [first] = phrases.flatMap((phrase) => mark(textNodes(article, heading), phrase));
  if (!first) return;
  for (let fold = first.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
  // Until the page has loaded, the browser keeps going back to the section's heading.
  if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
  await document.fonts.ready;
  const { top, bottom } = first.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight * 0.8) first.scrollIntoView({ block: "center" });
}
