language:
  tag: pt-BR
  name: Português
values:
  "true": sim
  "false": não

site:
  skip: Pular para o conteúdo
  path: Onde você está
  languages: Idioma
  dark: Tema escuro
  all_articles: Todos os artigos
  feed: Assinar (Atom)
  top: Topo
  links: Páginas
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
behind:
  section: Esta seção está desatualizada.
  opening: A abertura desta página está desatualizada.
  link: Leia o texto atual em {language}.
  changed: "Desatualizado: mudou em {place}"
  removed: "Desatualizado: removido após {place}"
  moved: "Desatualizado: movido para {place}"
  added: "Falta traduzir: acrescentado em {place}"
  title: "O título está desatualizado em relação a {place}"
  description: "A descrição está desatualizada em relação a {place}"
  footnote: "Uma nota desta seção está desatualizada em relação a {place}"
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

reference:
  equation: "Equação\u00a0{number}"
  figure: "Figura\u00a0{number}"
  table: "Tabela\u00a0{number}"
  section: "§{number}"
  theorem: "Teorema\u00a0{number}"
  lemma: "Lema\u00a0{number}"
  corollary: "Corolário\u00a0{number}"
  proposition: "Proposição\u00a0{number}"
  conjecture: "Conjectura\u00a0{number}"
  definition: "Definição\u00a0{number}"
  example: "Exemplo\u00a0{number}"
  exercise: "Exercício\u00a0{number}"
  solution: "Solução\u00a0{number}"
  remark: "Observação\u00a0{number}"
  algorithm: "Algoritmo\u00a0{number}"
  listing: "Listagem\u00a0{number}"
  proof: Demonstração
  other_language: "em {language}"
caption:
  figure: "Figura {number}."
  table: "Tabela {number}."
  listing: "Listagem {number}."
  unnamed_table: Tabela
cells:
  code: Código
  figure: Uma figura desenhada pelo código
  size: "{rows} linhas × {columns} colunas"
  chart: Este gráfico é interativo e é desenhado no navegador.
  chart_failed: Não foi possível carregar este gráfico.
callout:
  note: Nota
  tip: Dica
  warning: Atenção
  important: Importante
  caution: Cuidado
tasks:
  done: Feito
  to_do: A fazer
explore:
  failed: Não foi possível carregar estes resultados. Confira a conexão e tente de novo.
footnotes:
  title: Notas de rodapé
  back: "Voltar à chamada da nota {number}"
citations:
  title: Referências
  and: "{first} e {last}"
  et_al: "{names} et al."
  editors: "{names} (org.)"
  no_date: s.d.
  in: "Em {work}"
  edition: "{number}.ª ed."
  kinds:
    phdthesis: Tese de doutorado
    mastersthesis: Dissertação de mestrado
    techreport: Relatório técnico
comparison:
  numbers:
    "0": zero
    "1": um uma primeiro primeira único única
    "2": dois duas segundo segunda ambos ambas dobro
    "3": três terceiro terceira triplo
    "4": quatro quarto quarta
    "5": cinco quinto quinta
    "6": seis sexto sexta
    "7": sete sétimo sétima
    "8": oito oitavo oitava
    "9": nove nono nona
    "10": dez décimo décima
    "11": onze
    "12": doze dúzia
    "13": treze
    "14": catorze quatorze
    "15": quinze
    "16": dezesseis
    "17": dezessete xvii
    "18": dezoito xviii
    "19": dezenove xix
    "20": vinte xx
    "21": xxi
    "30": trinta
    "40": quarenta
    "50": cinquenta metade
    "60": sessenta
    "70": setenta
    "80": oitenta
    "90": noventa
    "100": cem cento
    "200": duzentos duzentas
    "300": trezentos trezentas
    "400": quatrocentos quatrocentas
    "500": quinhentos quinhentas
    "600": seiscentos seiscentas
    "700": setecentos setecentas
    "800": oitocentos oitocentas
    "900": novecentos novecentas
    "1000": mil
    "1000000": milhão
    "1000000000": bilhão
  percent: por cento
  also:
    "0.3333": terço
    "0.5": meio meia metade
    "1": i
    "2": ii bidimensional
    "3": iii tridimensional
    "25": quarto
  in_formulas:
    words: sim não nao bom mau fim dia ano mês mes
  scales:
    "1000": mil k
    "1000000": milhão milhões mi M
    "1000000000": bilhão bilhões bi B
  # Names in formulas, each with its English form.
  terms:
    VP: TP
    VN: TN
    sen: sin
    tg: tan
    senh: sinh
    tgh: tanh

plots:
  threshold: limiar τ
  score: escore
  log_scale: "{title} (escala log)"
  precision: precisão
  recall: sensibilidade
  f1: F1
  fpr: taxa de falsos positivos
  cost: custo por caso
  positives: positivos
  negatives: negativos
  share_of_class: proporção da classe
  mean_score: escore médio
  observed_rate: taxa observada
  chosen_threshold: limiar τ escolhido
  resamples: reamostragens
explorer:
  nouns:
    item: caso/casos
    positive: positivo/positivos
    negative: negativo/negativos
  name: Explorador de limiar
  chart: Gráfico
  threshold: Limiar
  lower: Baixar o limiar em um passo
  raise: Subir o limiar em um passo
  go_to: Levar o limiar a
  model: Modelo
  rows: Dados
  recommended: recomendado
  given: informado
  yours: Experimente com os seus escores
  within:
    rule: menor custo nos limites
    cheapest: menor custo nos limites, em {split}
  private: "Para preservar a privacidade, o limiar anda em passos de pelo menos {rows} {items}."
  groups:
    label: Grupo
    all: todos os grupos
    others: outros grupos
    missing: sem grupo
  tab:
    curves: Curvas
    scores: Escores
    roc: ROC
    pr: PR
    cost: Custo
    calibration: Calibração
  legend:
    band: faixa do melhor F1
    published: publicado
    log: eixo log
    counts: contagens, não proporções
    calibrators: calibradores
    rivals: os outros
    fp: alarme falso
    fn: omissão
    chance: acaso
    bayes: Bayes
    bins: observado, intervalo de 95%
    review: revisão
    perfect: ideal
  metric:
    precision: precisão
    recall: sensibilidade
    f1: F1
    flagged: sinalizados
    cost: custo por 1.000
  gloss:
    precision: dos sinalizados são {positives}
    recall: do total de {positives}
    f1: equilíbrio entre as duas
    flagged: do total de {items}
  interval: intervalo de 95%
  matrix:
    name: Matriz de confusão
    flagged: sinaliza
    passed: não sinaliza
    tp: detecções
    fn: omissões
    fp: alarmes falsos
    tn: liberações
  panel:
    costs: Custos
    rules: Regras
    prevalence: Prevalência
    metrics: Mais métricas
    table: Tabela de operação
  metrics:
    at: neste limiar
    fpr: taxa de falsos positivos
    specificity: especificidade
    npv: valor preditivo negativo
    accuracy: acurácia
    balanced: acurácia balanceada
    mcc: correlação de Matthews
    lift: lift
    overall: em qualquer limiar
    auc: AUC da curva ROC
    average_precision: precisão média
    brier: escore de Brier
    ece: erro de calibração (ECE)
  costs:
    fp: Custo de um alarme falso
    fn: Custo de uma omissão
    compared: Limiares comparados em
    current: o seu
    bayes: Bayes
    calibrated: Bayes, calibrado
    cheapest: menor custo em {split}
    half: custos iguais
    saving: economia ante {half}
    implied: Custo de uma omissão, em alarmes falsos, implícito no seu limiar
    amount: valor
    bayes_means: Bayes é o limiar de menor custo esperado se os escores forem probabilidades de fato. Ele depende só dos dois custos.
    calibrators: "Platt e isotônica são calibradores, que corrigem os escores para probabilidades: Platt por uma curva suave, a isotônica por degraus. “Calibrado” quer dizer por Platt."
    raw: escore bruto
    platt: Platt
    isotonic: isotônica
  rules:
    held_out: A regra escolhe na validação e é avaliada no teste.
    in_sample: A regra escolhe nos mesmos dados em que é avaliada; por isso, o resultado é otimista.
    limit: "{rule}, em porcentagem"
    chosen: escolhe
    reported: avalia
  prevalence:
    label: Proporção de {positives}
    reset: usar a observada
  table:
    raw_caption: "Ganho: verdadeiros positivos a mais por falso positivo a mais, desde a linha de cima."
    caption: "Ganho: verdadeiros positivos a mais por falso positivo a mais, desde a linha de cima. Suavizado: o mesmo, sobre o fecho convexo da curva ROC."
    # \xAD is a soft hyphen, for narrow columns.
    precision: precisão
    recall: "sensibi\xADlidade"
    gain: ganho
    smoothed: "suavi\xADzado"
  action:
    decision: Copiar decisão
    link: Copiar link
    csv: Baixar CSV
    reset: Restaurar
  static:
    at: "Com o limiar em {threshold}:"
    failed: O explorador não carregou; este é o seu estado inicial. Recarregue a página para tentar de novo.
    caption: "{source}: {count}, com {positive_count}."
  reversed:
    implied:
      lowest: Um limiar igual a um supõe que alarmes falsos não custam nada.
      highest: Um limiar igual a zero supõe que omissões não custam nada.
    view:
      curves: "Arraste o limiar: quanto mais baixo, menos {items} o modelo sinaliza."
      few: Só {count} daqui para baixo; é pouco para confiar na precisão de {precision}.
      scores: O modelo sinaliza da linha para a esquerda. Onde as classes se sobrepõem, há erros.
    gain:
      some: Logo acima deste limiar, o ganho é de {gain} em verdadeiros positivos por falso positivo a mais (suavizado). Subi-lo compensa enquanto isso superar {bar}, o custo de um alarme falso sobre o de uma omissão.
      pure: Logo acima deste limiar, ganham-se verdadeiros positivos sem nenhum falso positivo a mais (suavizado).
      pointless: Uma omissão não custa nada, então subir o limiar nunca compensa.
      none: Tudo é sinalizado, então um limiar mais alto não muda nada.
    decision:
      cut: Sinalizar todo escore{title} menor ou igual a {threshold}.
  own:
    unscripted: Ler um arquivo aqui exige JavaScript. O comando sitegen threshold faz o mesmo no seu computador.
    choose: Escolher um arquivo
    sample: Usar um exemplo
    paste: Ou cole aqui duas colunas de uma planilha
    drop: "Solte aqui um arquivo CSV ou TSV de até {megabytes}\xA0MB."
    private: "Seus dados nunca saem deste navegador: nada é enviado nem guardado."
    first_rows: As primeiras linhas
    role:
      label: Rótulo (o que ocorreu)
      positive: Classe positiva
      score: Escore
      split: Partição (opcional)
    lower: Escores baixos indicam a classe positiva
    progress: Lendo o arquivo
    explore: Explorar estes escores
    further: "AUC, calibração, o intervalo do próprio limiar, pesos e grupos precisam do Python. Este comando dá os dois primeiros no seu computador, e o intervalo se uma regra escolheu o limiar; a ajuda dele mostra o resto:"
    script:
      pasted: Dados colados
      source: "{name}, primeiras linhas:"
      titled: "{name}, primeiras linhas, a partir do cabeçalho na linha {line}:"
      column: coluna {number}
      choose: escolha…
      none: nenhuma
      leaving: Seus dados não ficam guardados, e por isso será preciso fornecê-los de novo no outro idioma. Os ajustes serão mantidos. Mudar de idioma?
      no_rows: Este endereço guarda ajustes, mas nunca dados. Forneça os seus para vê-los com esses ajustes.
      ask: Escolha as colunas do rótulo e do escore.
      ask_positive: Escolha qual rótulo é a classe positiva.
      read: "Linhas: {rows}. Positivos: {positives}."
      split: "Validação: {validation}. Teste: {test}."
      aside: "Linhas de outras partições, deixadas de fora: {rows}."
      unloaded: O explorador não carregou. Recarregue a página para tentar de novo.
      unused: "Colunas não usadas: {names}."
      backwards: Aqui os positivos têm os escores mais baixos. Confira a classe positiva ou marque a opção de escores baixos.
      forwards: Aqui os positivos têm os escores mais altos. Confira a classe positiva ou desmarque a opção de escores baixos.
      large: "Este arquivo tem {size} MB, e a página aceita até {megabytes} MB. Deixe só as colunas necessárias ou use o comando sitegen threshold."
      binary: Este não é um arquivo de texto. Salve-o como CSV, ou copie as duas colunas e cole-as aqui.
      unreadable: Não foi possível ler o arquivo. Escolha-o de novo.
      narrow: "Não há linhas com duas colunas ou mais. Cada linha precisa de um rótulo e de um escore, separados por vírgula, ponto e vírgula ou tabulação."
      same: O rótulo, o escore e a partição devem ser colunas diferentes.
      quote: "Linha {line}: há aspas que nunca se fecham."
      ragged: "Linha {line}: o número de células é {found}, e não {expected}. Corrija ou remova essa linha."
      no_label: "Linha {line}: falta o rótulo. Preencha-o ou remova essa linha."
      third_label: "Linha {line}: o rótulo “{value}” é uma terceira classe, além de “{first}” e “{second}”. Corrija essa linha ou escolha outra coluna."
      no_score: "Linha {line}: o escore “{value}” não é um número. Corrija ou remova essa linha."
      huge: "Linha {line}: o escore “{value}” é grande demais. Mude a escala dos escores."
      mixed: "Linha {line}: o escore “{value}” não está escrito como “{other}”, mais acima. Escreva todos do mesmo modo."
      thousands: "Linha {line}: o escore “{value}” pode ter decimais ou milhares. Salve os escores sem separador de milhar, ou com outro número de casas decimais."
      no_split: "Linha {line}: falta a partição. Preencha-a ou não use partição."
      odd_split: "Linha {line}: a partição “{value}” não é treino, validação nem teste. Corrija essa linha ou não use partição."
      only_train: Nenhuma linha é de validação ou de teste. Escolha nenhuma partição para usar todas.
      one_class: "Todos os rótulos são “{value}”. Um limiar precisa de linhas das duas classes."
      one_class_in: "As linhas de {split} são todas da mesma classe. Escolha nenhuma partição para usar todas juntas."
      validation: validação
      test: teste
  script:
    precision: precisão
    recall: sensibilidade
    flagged: parcela sinalizada
    few: "* O modelo sinaliza menos de 30 {items}; esta precisão não é confiável."
    sentence:
      every: "cada {base}"
      many: "De {base}, o modelo sinaliza {count}: {tp} e {fp}."
      one: "De {base}, o modelo sinaliza apenas {count}: {tp} e {fp}."
      none: De {base}, o modelo não sinaliza nada.
      missed: Deixa passar {fn}.
      rarely: Deixa passar menos de {fn}.
      caught: Não deixa passar {positives}.
    implied:
      miss: Este limiar supõe que uma omissão custa {raw}× o que custa um alarme falso ({platt}× com os escores calibrados).
      alarm: Este limiar supõe que um alarme falso custa {raw}× o que custa uma omissão ({platt}× com os escores calibrados).
      miss_raw: Se os escores são probabilidades de fato, este limiar supõe que uma omissão custa {raw}× o que custa um alarme falso.
      alarm_raw: Se os escores são probabilidades de fato, este limiar supõe que um alarme falso custa {raw}× o que custa uma omissão.
      lowest: Um limiar igual a zero supõe que alarmes falsos não custam nada.
      highest: Um limiar igual a um supõe que omissões não custam nada.
    unscaled: "Estes escores não são probabilidades: não têm calibração nem razão de custos implícita."
    notice:
      observed: "Medido em {split}{title}. As faixas são intervalos de Wilson de 95%."
      weighted: "Com pesos, em {split}{title}. As faixas são intervalos de 95% para pesos amostrais."
      thin: Em {split}, este mínimo é atingido com apenas {count}. Não confie nele.
      missed: "Em {split}, o limite de {limit} não é cumprido: {metric} de {result}."
      optimistic: A regra escolheu nestes mesmos dados; o resultado é otimista.
      projected: As contagens são as esperadas com prevalência de {share}.
      undefined: Nada é sinalizado, então a precisão é indefinida.
      precision: A precisão se apoia em apenas {count}. Não confie nela.
      recall: A sensibilidade se apoia em apenas {count}. Não confie nela.
    view:
      curves: "Arraste o limiar: quanto mais alto, menos {items} o modelo sinaliza."
      few: Só {count} daqui para cima; é pouco para confiar na precisão de {precision}.
      band: Em 95% das reamostragens de {split}, o limiar de melhor F1 ficou entre {low} e {high}.
      scores: O modelo sinaliza da linha para a direita. Onde as classes se sobrepõem, há erros.
      roc: Sensibilidade de {recall}, taxa de falsos positivos de {fpr}. A área sob a curva é {area}.
      pr: Precisão de {precision} com sensibilidade de {recall}. A precisão média é {area}.
      roc_point: Sensibilidade de {recall}, taxa de falsos positivos de {fpr}.
      pr_point: Precisão de {precision} com sensibilidade de {recall}.
      ungrouped: A calibração é medida no conjunto. Escolha todos os grupos para vê-la.
      pr_projected: Precisão de {precision} com sensibilidade de {recall}, na prevalência escolhida.
      cost: Neste limiar, os erros custam {cost} por 1.000 {items}.
      cheaper: Os erros custam {cost} por 1.000 {items}, {saving} menos que em {half}.
      dearer: Os erros custam {cost} por 1.000 {items}, {saving} mais que em {half}.
      calibration: "Escores de {low} a {high}: {count}, e a proporção de {positives} é {share}."
      empty_bin: Nenhum escore cai neste décimo da escala.
    chart:
      curves: Precisão, sensibilidade e F1 em cada limiar.
      scores: Histogramas dos escores de cada classe.
      roc: Curva ROC.
      pr: Curva de precisão e sensibilidade.
      cost: Custo esperado em cada limiar.
      calibration: Diagrama de confiabilidade.
    axis:
      threshold: limiar τ
      score: escore
      rows: proporção de cada classe
      counts: "{items}"
      fpr: taxa de falsos positivos
      cost: custo por 1.000 {items}
      rate: proporção de {positives}
      log: eixo em log das chances
      rate_and_error: proporção de {positives} (ECE {ece})
    short:
      tp: VP
      fp: FP
      fn: FN
      tn: VN
    split:
      validation: validação
      test: teste
      all: todos os dados
    rule:
      none: manual
      f1: melhor F1
      cost: menor custo
      precision: precisão mínima
      recall: sensibilidade mínima
      capacity: sinalizar até
    summary:
      costs: alarme falso {alarm}; omissão {miss}
      observed: "{share}, observada"
      projected: "{share}, projetada"
    unmet: Nenhum limiar atende a esta regra; o limiar fica onde estava.
    gain:
      some: Logo abaixo deste limiar, o ganho é de {gain} em verdadeiros positivos por falso positivo a mais (suavizado). Baixá-lo compensa enquanto isso superar {bar}, o custo de um alarme falso sobre o de uma omissão.
      pure: Logo abaixo deste limiar, ganham-se verdadeiros positivos sem nenhum falso positivo a mais (suavizado).
      pointless: Uma omissão não custa nada, então baixar o limiar nunca compensa.
      none: Tudo é sinalizado, então um limiar mais baixo não muda nada.
      free: Os dois custos são zero, então qualquer limiar serve. Dê um custo a um dos erros.
    projection:
      observed: Com a prevalência observada, de {share}, a precisão é {precision}. Mova o controle para vê-la em outra população.
      moved: A precisão vai de {before} a {precision}. A sensibilidade segue em {recall}, pois cada classe mantém seus escores.
    review: Os escores de {low} a {high} vão para revisão, que recebe {share} do total de {items}.
    total: Em {split}, os erros custam {cost} no total.
    unloaded: Esta parte não carregou. Recarregue a página para tentar de novo.
    slider: "{threshold}: precisão de {precision}, sensibilidade de {recall}"
    invalid: Digite um número de {low} a {high}.
    decision:
      ranged: "{value} (intervalo de 95%: {range})"
      basis: "Custos: {costs}; os erros custam {cost} por 1.000 {items}. Prevalência: {prevalence}."
      weighted: As contagens são ponderadas.
      cut: Sinalizar todo escore{title} maior ou igual a {threshold}.
      rule: "Regra: {rule}, com escolha em {chooser}."
      result: Em {split}, a precisão é {precision} e a sensibilidade, {recall}.
    printed: "Como está na tela: {text}"
    copied: Copiado.
    uncopied: "Copie daqui: {text}"
    csv:
      name: limiares
      threshold: limiar
      tp: vp
      fp: fp
      fn: fn
      tn: vn
      precision: precisão
      recall: sensibilidade
      fpr: taxa_de_falsos_positivos
      f1: f1
      flagged: proporção_sinalizada
      cost: custo_por_1000
      gain: vp_por_fp_a_mais_suavizado
      cost_fp: custo_de_alarme_falso
      cost_fn: custo_de_omissão
      prevalence: prevalência
      f1_low: f1_95_inferior
      f1_high: f1_95_superior
      flagged_low: proporção_sinalizada_95_inferior
      flagged_high: proporção_sinalizada_95_superior
      precision_low: precisão_95_inferior
      precision_high: precisão_95_superior
      recall_low: sensibilidade_95_inferior
      recall_high: sensibilidade_95_superior
