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
