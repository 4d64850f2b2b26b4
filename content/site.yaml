title:
  en: Where to cut
  pt: Onde cortar
description:
  en: >-
    A classifier gives scores; someone still has to say which ones to act on. Six articles on
    choosing that threshold, worked through on real credit-card clients.
  pt: >-
    O classificador entrega escores; alguém ainda precisa dizer a partir de qual deles agir. Seis
    artigos sobre a escolha desse limiar, com dados reais de clientes de cartão de crédito.
base_url: https://sitegen.example/
languages: [en, pt]
authors: [sitegen]
search: true
nav: [your-scores, about]
