import highlight from "@11ty/eleventy-plugin-syntaxhighlight";
import { katex } from "@mdit/plugin-katex";

export default function (config) {
  config.addPlugin(highlight);
  config.amendLibrary("md", (markdown) => markdown.use(katex, { output: "mathml" }));
  config.addGlobalData("layout", "page.njk");
  config.addGlobalData("permalink", () => ({ page }) => {
    const [, slug, name] = page.filePathStem.split("/");
    return `${name.split(".")[1]}/${slug}/index.html`;
  });
  return { dir: { input: "content", includes: "../layouts" }, markdownTemplateEngine: false };
}
