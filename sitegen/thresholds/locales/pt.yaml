decision:
  threshold: "Limiar {threshold}: sinalize a linha quando {condition}"
  rules:
    at: "Regra: o limiar foi informado."
    at_with_costs: "Regra: o limiar foi informado. O alarme falso custa {cost_fp} e a omissão, {cost_fn}."
    max_f1: "Regra: o melhor F1."
    least_cost: "Regra: o menor custo, quando o alarme falso custa {cost_fp} e a omissão, {cost_fn}."
    min_precision: "Regra: a maior sensibilidade com precisão de pelo menos {bound}."
    min_recall: "Regra: sinalizar o mínimo de linhas com sensibilidade de pelo menos {bound}."
    max_flagged: "Regra: a maior sensibilidade com proporção sinalizada de no máximo {bound}."
  limits:
    min_precision: "Exigência: precisão de pelo menos {bound}."
    min_recall: "Exigência: sensibilidade de pelo menos {bound}."
    max_flagged: "Exigência: proporção sinalizada de no máximo {bound}."
    band_only: Só a faixa de revisão cumpre todas essas exigências; o limiar único fica sem o piso de sensibilidade.
  its_column: o valor de {column} da linha
  used: "Colunas usadas: {columns}."
  left_out: "Colunas deixadas de fora: {columns}."
  only: Só entram as linhas com {only}.
  roles:
    label: desfecho
    score: escore
    split: partição
    weight: peso
    fp_amount: custo do alarme falso
    fn_amount: custo da omissão
    by: grupo
    predicted: classe prevista
    only: filtro
  weights:
    sampling: "Todos os números são ponderados por {column}: as {rows} linhas avaliadas representam {total}. Os intervalos supõem pesos amostrais, em que cada linha é um caso. Se a coluna conta casos idênticos, use --weight-kind frequency."
    frequency: "Todos os números são ponderados por {column}: as {rows} linhas avaliadas reúnem {total} casos. Os intervalos supõem pesos de frequência, em que cada um desses casos foi observado. Se as linhas são uma amostra, use --weight-kind sampling."
  order_statistics: "Intervalo de 95% do limiar, por estatísticas de ordem: {low} a {high}."
  open_interval: Estas linhas não bastam para delimitar o limiar dos dois lados, e por isso o intervalo vai até o fim dos escores.
  caution: "Atenção:"
  caution_for: para {names}, {text}
  money:
    total: Os erros custam {value} ao todo, em {rows} casos (intervalo de 95% de {range}).
    none: não sinalizar ninguém
    half: o limiar habitual de 0,5
    saving: Comparado com {other}, que custa {total}, a economia é de {value} ({range}).
    loss: Comparado com {other}, que custa {total}, a perda é de {value} ({range}).
    cross_validated: Esses totais são das linhas usadas na escolha; na validação cruzada, os erros custam {total}.
    uncalibrated: Um limiar para cada linha pode economizar mais, mas exige probabilidades calibradas.
    per_row: Um limiar para cada linha, dado pelos custos dela, sinalizaria {flagged} e custaria {total}, uma economia adicional de {value} ({range}).
    per_row_without_limits: Sem as exigências, um limiar para cada linha, dado pelos custos dela, sinalizaria {flagged} e custaria {total}, uma economia adicional de {value} ({range}).
  review:
    terms: cada revisão custa {cost}
    capped: "{terms} e no máximo {cap} dos casos são revisados"
    none: "Nenhuma faixa de revisão compensa quando {terms}: fique com o limiar único."
    band: "Faixa de revisão, quando {terms}: {band}."
    flag: sinalize quando {flag}
    review: revise quando {review}, libere o resto e não sinalize nada sem revisão
    both: sinalize quando {flag}, senão revise quando {review}, e libere o resto
    shares: "Isso libera {passed}, revisa {reviewed} e sinaliza {flagged} (revisões: {reviews})."
    saving: Se toda revisão acertar, erros e revisões custam {total}, uma economia de {value} ({range}) sobre o limiar único.
    cross_validated: Na validação cruzada, a faixa custa {total}.
  groups:
    pool: (demais)
    blank: (em branco)
    too_few: A coluna {column} não tem dois grupos grandes o bastante para comparar.
    none: Nenhuma diferença entre os grupos de {column} vai além do acaso. Ainda pode haver diferenças menores; veja os intervalos.
    band: Os grupos são comparados com a faixa de revisão, e a sensibilidade conta os positivos achados na revisão.
    some: Estas diferenças entre um grupo de {column} e as outras linhas vão além do acaso.
    recall: "Sensibilidade, de {overall} no geral: {sides}."
    fpr: "Taxa de falsos positivos, de {overall} no geral: {sides}."
    precision: "Precisão, de {overall} no geral: {sides}."
    share_flagged: "Proporção sinalizada, de {overall} no geral: {sides}."
    share_reviewed: "Proporção revisada, de {overall} no geral: {sides}."
    higher: maior em {groups}
    lower: menor em {groups}
    more: e mais {count}
    pooled: "Os menores grupos, e todos com menos de {least} casos, foram reunidos em {title} (grupos: {count})."
    titles:
      recall: sensibilidade
      fpr: taxa de FP
      precision: precisão
      share_flagged: sinalizados
      share_reviewed: revisados
    legend: Sob cada número está seu intervalo de 95%. O * marca uma diferença para as outras linhas que vai além do acaso, levando em conta o número de comparações.
  models:
    objectives:
      cost: o custo por caso
      f1: o F1
      recall: a sensibilidade
      precision: a precisão
      auc: a AUC
    points: " p.p."
    raises: ele aumenta {objective} em {value}{unit} (intervalo de 95% de {range})
    lowers: ele reduz {objective} em {value}{unit} (intervalo de 95% de {range})
    better: "{rival} é melhor que {current}: com cada um no seu limiar, {change}."
    worse: "{rival} é pior que {current}: com cada um no seu limiar, {change}."
    unclear: "Estas linhas não mostram que {rival} seja melhor ou pior que {current}: com cada um no seu limiar, {change}."
    undefined: "Não há como comparar {rival} com {current}: {objective} não se define para um deles."
    auc_better: "Pelo teste de DeLong, a ordenação melhora: {change}."
    auc_worse: "Pelo teste de DeLong, a ordenação piora: {change}."
    auc_unclear: "Pelo teste de DeLong, a diferença na ordenação pode ser acaso: {change}."
    use: Com {rival}, {band}. Os demais resultados são de {current}.
    threshold: limiar
    total: custo dos erros
    with_band: custo com a faixa
  mirrored: Escores baixos indicam a classe positiva, então a chance dela é lida como 1 menos o escore.
  progress:
    reading: Lendo
    resampling: Reamostrando
  in_python: ". Em Python, uma opção como --label é o argumento label="
  run: "Execute:"
  run_one: "Execute o que for o caso:"
  positive: "Classe positiva: {label} = {value}."
  chosen: Escolhido e avaliado nas mesmas {reporting} linhas.
  chosen_with_test: Escolhido em {choosing} linhas de validação, avaliado em {reporting} linhas de teste.
  given: Avaliado em {reporting} linhas.
  given_with_test: Avaliado em {reporting} linhas de teste, ao lado de {choosing} linhas de validação.
  set_aside: "Fora da análise: a partição {split} (linhas: {rows})."
  bootstrap: "Intervalo bootstrap de 95% do limiar: {low} a {high} ({resamples} reamostragens)."
  unmet: "Reamostragens descartadas, por terem uma só classe ou não cumprirem a regra: {resamples}."
  cautions:
    nothing_flagged: "este limiar não sinaliza nenhuma linha, e a precisão fica indefinida."
    all_flagged: "este limiar sinaliza todas as linhas, e os escores não fazem diferença."
    hard_predictions: "os escores são só 0 e 1, como se um limiar já tivesse sido aplicado. Use as probabilidades do modelo, como as de predict_proba."
    perfect_ranking: "os escores separam as classes sem nenhum erro. Confira se os rótulos são os desfechos reais, e não as previsões do modelo, e se ele não foi treinado nestas linhas."
    stray_score: "um único valor fica fora de [0, 1] e foi contado como escore. Se ele indica escore ausente, remova essas linhas."
    few_rows: "alguns números se apoiam em menos de 30 linhas; guie-se pelos intervalos."
    rule_missed: "a exigência é cumprida nas linhas usadas na escolha, mas não nas que ficaram de fora. Se ela for rígida, refaça a escolha com folga."
    not_cross_validated: "há poucas linhas para a validação cruzada desta regra; os números são da própria amostra, e otimistas."
    weak_ranking: "estes escores não ordenam claramente melhor que o acaso. Confira a classe positiva e qual ponta dos escores aponta para ela."
  test: teste
  validation: validação
  in_sample: na amostra
  cross_validated: validação cruzada
  rows: resultado
  flagged: sinalizados
  not_flagged: não sinalizados
  total: total
  positives: positivos
  negatives: negativos
  tp: VP
  fp: FP
  fn: FN
  tn: VN
  interval: intervalo de 95%
  range: "{low} a {high}"
  metrics:
    precision: precisão
    recall: sensibilidade
    fpr: taxa de falsos positivos
    f1: F1
    accuracy: acurácia
    share_flagged: proporção sinalizada
  folds: "Validação cruzada: cada uma das {folds} partes é avaliada no limiar escolhido nas demais, pois os números da amostra tendem a ser otimistas. Em linhas novas, espere resultados dentro do intervalo, que abrange os dois."
  at_half: "No limiar habitual de 0,5: precisão {precision}; sensibilidade {recall}; F1 {f1}."
  cost: "Custo por caso: {cost}, contra {none} sem sinalizar nenhum e {all} sinalizando todos."
  cross_validated_cost: "Custo por caso na validação cruzada: {cost}, contra {none} sem sinalizar nenhum e {all} sinalizando todos."
  bayes: Com escores calibrados, o limiar de Bayes seria {threshold}; aqui ele custa {cost}.
  cost_ratio: "Razão de custos implícita c_FN/c_FP: {ratio}. O limiar age como se uma omissão custasse {ratio} vezes o que custa um alarme falso; com a calibração de Platt, {calibrated}."
  ranking: "Ordenação: AUC ROC {auc}; precisão média {precision} (prevalência {prevalence})."
  not_probabilities: Há escores fora de [0, 1]; eles não são probabilidades, e por isso não há calibração nem razão de custos implícita.
  calibration: "Calibração: Brier {brier}; perda logarítmica {log_loss}; ECE {ece}."
  poor_calibration: Os escores estão mal calibrados; não os leia como probabilidades.
  scores: escores
  count: linhas
  mean_score: escore médio
  rate: observado

  errors:
    on_split: "nas linhas da partição '{split}', {problem}"
    missing:
      label: falta o rótulo; preencha-o ou remova a linha
      score: falta o escore; preencha-o ou remova a linha
      split: falta a partição; preencha-a ou remova a linha
      weight: falta o peso; preencha-o ou remova a linha
      amount: falta o valor; preencha-o ou remova a linha
    not_a_number:
      score: o escore {value} não é um número finito; corrija-o ou remova a linha
      weight: o peso {value} não é um número finito; corrija-o ou remova a linha
      amount: o valor {value} não é um número finito; corrija-o ou remova a linha
    out_of_range:
      weight: um peso deve ficar entre 0 e 10^15, e este é {value}; corrija-o ou remova a linha
      amount: o valor em jogo num erro deve ficar entre 0 e 10^15, e este é {value}; onde nada está em jogo, escreva 0
    not_a_count: um peso de frequência conta casos e deve ser inteiro, mas este é {value}; para linhas amostradas, use --weight-kind sampling
    too_many_cases: os pesos de frequência somam mais que o limite de 10^15 casos
    third_class: o rótulo {value} é uma terceira classe, além de {others}; os rótulos devem ter exatamente dois valores
    one_label: "só há uma classe: todos os rótulos são {value}; um limiar precisa de linhas das duas"
    one_class:
      positive: "só há uma classe: todas as linhas {split}são positivas; um limiar precisa de linhas das duas"
      negative: "só há uma classe: todas as linhas {split}são negativas; um limiar precisa de linhas das duas"
      weightless: todas as linhas {split}têm peso 0
    which_positive: os rótulos são {values}; diga qual é a classe positiva, a que deve ser sinalizada, com --positive VALOR (positive= em Python)
    no_such_label: nenhum rótulo é {value}; os rótulos são {values}
    unknown_splits: a coluna {column} tem as partições {splits}; chame-as de 'validação' e 'teste', ou use todas as linhas juntas com --split "" (split="" em Python)
    bad_costs: os custos devem ser finitos e não negativos, mas são {cost_fp} e {cost_fn}
    no_costs: os dois custos são zero, e qualquer limiar serviria; dê um custo a um dos erros
    bad_review_cost: o custo de uma revisão deve ser finito e não negativo, mas é {value}
    not_a_share:
      min_precision: o piso de precisão deve ser maior que 0 e no máximo 1, como 0,8 para 80%, mas é {value}
      min_recall: o piso de sensibilidade deve ser maior que 0 e no máximo 1, como 0,8 para 80%, mas é {value}
      max_flagged: o teto da proporção sinalizada deve ser maior que 0 e no máximo 1, como 0,1 para 10%, mas é {value}
      max_reviewed: o teto da proporção revisada deve ser maior que 0 e no máximo 1, como 0,1 para 10%, mas é {value}
    unmet:
      limits: nenhum limiar cumpre todas as exigências ao mesmo tempo; afrouxe uma delas
      min_precision: nenhum limiar alcança a precisão de {floor}; o máximo é {most}, então baixe o piso
      max_flagged: nenhum limiar detecta um positivo sinalizando no máximo {cap} das linhas; o mínimo é {least}, então suba o teto
    in_model: para {name}, {problem}
    no_file: "não foi possível ler este arquivo: não há nenhum com esse nome"
    no_access: "não foi possível ler este arquivo: a permissão foi negada"
    cannot_read: "não foi possível ler este arquivo: {reason}"
    empty: o arquivo está vazio
    no_header: não há cabeçalho; acrescente uma primeira linha com os nomes das colunas, como rotulo,escore
    no_rows: não há linhas abaixo do cabeçalho
    none_kept: nenhuma linha tem {only}; essa coluna contém {values}
    too_many_rows: passa do limite de {limit} linhas; tire uma amostra aleatória
    too_large: passa do limite de {limit} GB; deixe só as colunas usadas
    not_text: isto não é texto em UTF-8, UTF-16 nem Windows-1252; salve como CSV UTF-8
    compressed: este arquivo foi compactado ou empacotado com algo que não é gzip, bzip2, xz nem zip, como tar; descompacte-o antes
    no_parts: esta pasta ou arquivo compactado não contém nenhum arquivo de escores
    not_parts: esta pasta ou arquivo compactado contém {names}, que não são partes de uma só tabela, como part-0000.csv; indique o arquivo a ler
    other_columns: esta parte tem colunas diferentes das de {first}
    not_json_lines: esta linha não é um objeto JSON inteiro; escreva um por linha, como faz to_json(orient='records', lines=True)
    unreadable:
      archive: não foi possível descompactar isto como um arquivo inteiro e sem senha ({reason}); exporte-o de novo
      parquet: não foi possível ler isto como um arquivo Parquet inteiro ({reason}); exporte-o de novo
      workbook: não foi possível ler isto como uma pasta do Excel inteira e sem senha, nem como um zip inteiro ({reason}); exporte de novo
    no_sheets: só uma pasta do Excel tem planilhas; não indique a planilha
    no_sheet: não há a planilha {name}; as planilhas são {sheets}
    which_sheet: os escores podem estar em qualquer das planilhas {sheets}; escolha com --sheet NOME
    only_errors: "esta linha só tem erros como #N/D; corrija-a ou remova-a"
    open_quote: as aspas desta linha não se fecham no fim da célula; dentro de um texto, escreva aspas como ""
    joined_rows: as aspas desta linha só se fecham na linha {last}, o que junta várias linhas numa só; dentro de um texto, escreva aspas como "", ou tire as quebras de linha da célula
    long_row: esta linha tem {cells} células e o cabeçalho, {width}; dê nome a todas as colunas e ponha entre aspas o texto que contém {separator}
    long_row_commas: esta linha tem {cells} células e o cabeçalho, {width}; dê nome a todas as colunas, ponha entre aspas o texto que contém ',' e, com vírgula decimal, separe as células com ';'
    roles:
      label: o rótulo
      score: o escore
      split: a partição
      weight: o peso
      amount: o valor
      other: a coluna pedida
    decimals_or_thousands: "{role} {value} pode ter decimais ou milhares; salve a coluna sem separador de milhar, ou com quatro casas decimais"
    lacks_percent: "{role} {value} não tem o '%' dos outros; use uma só escala"
    lacks_mark: "{role} {value} não usa o separador decimal {mark} dos outros; use um só"
    likewise: "{problem} (o mesmo nas linhas {lines})"
    too_many_values: a coluna de --{option} tem mais de {limit} valores, como {values}; indique a certa com --{option} COL
    unknown_prediction: a classe prevista {value} não é um dos rótulos
    no_confidence: nem todo valor de {name} fica entre 0,5 e 1, então não é a confiança na classe prevista; tire --predicted
    in_columns: "{problems}; as colunas são {columns}"
    same_name: "{count} colunas se chamam {name}: deixe só uma com esse nome"
    any_of: "{role} pode estar em qualquer uma de {names}: escolha com --{option} COL"
    which_column: "não há como saber qual coluna é {role}: indique-a com --{option} COL"
    no_column: não há a coluna {name}
    no_column_but: não há a coluna {name}; seria {near}?
    shared_column: o rótulo, cada escore e a partição devem ser colunas diferentes
    maybe_split: "a coluna {name} contém {values}: se for a partição, indique-a com --split COL; se não, dispense-a com --ignore COL"
    maybe_weight: "{name} parece um peso, o que mudaria todos os números: use-a com --weight COL ou dispense-a com --ignore COL"
    maybe_stacked: "a coluna {name} parece empilhar linhas de vários modelos, que não devem ser misturadas: fique com um usando --only COL=VALOR, ou dê a cada modelo sua coluna e compare-os com --score A --score B"
    repeated_ids: "a coluna {name} tem só {ids} valores em {rows} linhas, e casos repetidos estreitam demais todos os intervalos: deixe uma linha para cada um ou, se as linhas são casos distintos, dispense a coluna com --ignore COL"
    maybe_prediction: "os escores separam {name} sem nenhum erro, então ela pode ser a previsão do modelo, e {other} o desfecho real: escolha com --label COL"
    maybe_confidence: "todo valor de {name} fica entre 0,5 e 1, como a confiança na classe prevista, seja ela qual for: se for isso, indique a coluna das previsões com --predicted COL; se escores altos apontam mesmo para a classe positiva, use --higher-is-positive"
    maybe_inverted: "valores altos de {name} acompanham a classe negativa, e não {positive} (AUC {auc}): se maior é mais seguro, como em pontos de crédito, use {option}; se não, confira --positive"
    opposite_direction: "valores baixos de {name} acompanham a classe negativa (AUC {auc}), mas --lower-is-positive vale para todo --score: no lugar dele, use --lower-is-positive-in COL para cada modelo a que se aplica"
    not_a_model: "--lower-is-positive-in: {value} não é uma das colunas de --score"
    given_twice: use {option} uma só vez
    one_rule: "use uma só regra, e não várias: {options}"
    one_direction: use --lower-is-positive ou --higher-is-positive, e não os dois
    both_costs: use --cost-fp e --cost-fn juntos
    needs_costs: "{option} precisa de --cost-fp e --cost-fn"
    needs: "{option} precisa de {needed}"
    predicted_alone: "--predicted vale para um só --score, e sem --lower-is-positive"
    two_readings: "{option}: {value} pode significar {decimal} ou {whole}; escreva um desses"
    takes:
      number: "{option}: {value} não é um número como 0,24, 0.24 ou 24%"
      cost: "{option}: {value} passa do limite de 10^30; dê os custos numa unidade maior"
      switch: "{option} é true ou false, e não {value}"
      text: "{option} aceita um só nome ou valor, e não {value}"
      weight_kind: "{option} é sampling ou frequency, e não {value}"
      only: "{option} pede uma coluna e seu valor, como modelo=novo, e não {value}"
      currency: "{option}: {value} não é uma moeda; use o código ISO, como BRL ou USD"
