title: Benchmark
publishDir: _site
baseURL: https://benchmark.example/
defaultContentLanguageInSubdir: true
disableKinds: [taxonomy, term]
languages:
  en: { weight: 1 }
  pt: { weight: 2 }
services:
  rss: { limit: 50 }
markup:
  highlight: { noClasses: false }
  goldmark:
    extensions:
      passthrough:
        enable: true
        delimiters:
          block: [["$$", "$$"]]
          inline: [["$", "$"]]
