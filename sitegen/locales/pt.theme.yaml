site:
  skip: Pular para o conteúdo
  path: Onde você está
  languages: Idioma
  dark: Tema escuro
  all_articles: Todos os artigos
  feed: Assinar (Atom)
  top: Topo
home:
  articles: Artigos
  start: Comece por aqui
  read: Ler o artigo
  empty: Nada foi publicado ainda.
  untranslated: Ainda sem tradução
article:
  minutes: "{minutes} min de leitura"
  draft: Rascunho
  updated: Atualizado em
  tags: Temas
  contents: Sumário
  previous: Anterior
  next: Próximo
  neighbours: Mais artigos
  cite: Como citar este artigo
  copy: Copiar
  copied: Copiado
  copy_failed: Selecionado; copie manualmente
  untranslated: este artigo não foi traduzido; ir para a lista de artigos
search:
  open: Buscar
  label: Buscar nos artigos
  close: Fechar
  busy: Buscando…
  none: Nada encontrado. Tente menos palavras ou outros termos.
  one: 1 artigo
  many: "{count} artigos"
  more: Mostrar mais
  failed: Não foi possível carregar a busca. Verifique a conexão e tente de novo.
not_found:
  title: Página não encontrada
  text: O endereço pode ter um erro de digitação, ou a página pode ter mudado de lugar.
