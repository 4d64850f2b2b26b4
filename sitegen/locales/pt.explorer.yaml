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
    caption: "{source}: {count}, com {positive_count}."
  script:
    precision: precisão
    recall: sensibilidade
    few: "* O modelo sinaliza menos de 30 {items}; esta precisão não é confiável."
    sentence:
      many: "De {base}, o modelo sinaliza {count}: {tp} e {fp}."
      one: "De {base}, o modelo sinaliza apenas {count}: {tp} e {fp}."
      none: De {base}, o modelo não sinaliza nada.
      missed: Deixa passar {fn}.
      rarely: Deixa passar menos de {fn}.
      caught: Não deixa passar {positives}.
    implied:
      miss: Este limiar supõe que uma omissão custa {raw}× o que custa um alarme falso ({platt}× com os escores calibrados).
      alarm: Este limiar supõe que um alarme falso custa {raw}× o que custa uma omissão ({platt}× com os escores calibrados).
      lowest: Um limiar igual a zero supõe que alarmes falsos não custam nada.
      highest: Um limiar igual a um supõe que omissões não custam nada.
    unscaled: "Estes escores não são probabilidades: não têm calibração nem razão de custos implícita."
    notice:
      observed: "Medido em {split}{title}. As faixas são intervalos de Wilson de 95%."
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
    slider: "{threshold}: precisão de {precision}, sensibilidade de {recall}"
    invalid: Digite um número de {low} a {high}.
    decision:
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
      precision_low: precisão_95_inferior
      precision_high: precisão_95_superior
      recall_low: sensibilidade_95_inferior
      recall_high: sensibilidade_95_superior
