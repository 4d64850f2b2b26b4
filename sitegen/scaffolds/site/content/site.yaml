title:
  en: My notes
  pt: Minhas notas
description:
  en: Articles whose numbers and figures are computed.
  pt: Artigos com números e figuras calculados.
languages: [en, pt]
# Where the site will live. The GitHub Pages workflow supplies the real address by itself.
base_url: https://notes.example/
search: true
# The header's links: a page's folder, or a title and an address.
nav:
  - about
  # - {title: {en: Code, pt: Código}, url: https://code.example/}
