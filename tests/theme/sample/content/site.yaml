title: {en: Field notes, pt: Notas de campo}
description:
  en: Short pieces on measuring things.
  pt: Textos curtos sobre como medir as coisas.
base_url: https://ana.example/notas/
languages: [en, pt]
search: true
