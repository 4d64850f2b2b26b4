title:
  en: Notes
  pt: Notas
base_url: https://ana.example/notas/
languages: [en, pt]
macros:
  cost: c_{\mathrm{#1}}
