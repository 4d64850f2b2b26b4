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
decision:
  threshold: "Limiar {threshold}: sinalize a linha quando {score} >= {threshold}"
  rules:
    at: "Regra: o limiar foi informado."
    max_f1: "Regra: o melhor F1."
    least_cost: "Regra: o menor custo, quando o alarme falso custa {cost_fp} e a omissão, {cost_fn}."
    min_precision: "Regra: a maior sensibilidade com precisão de pelo menos {floor}."
    min_recall: "Regra: o limiar mais alto com sensibilidade de pelo menos {floor}."
    max_flagged: "Regra: a maior sensibilidade com proporção sinalizada de no máximo {cap}."
  positive: "Classe positiva: {label} = {value}."
  chosen: Escolhido e avaliado nas mesmas {reporting} linhas.
  chosen_with_test: Escolhido em {choosing} linhas de validação, avaliado em {reporting} linhas de teste.
  given: Avaliado em {reporting} linhas.
  given_with_test: Avaliado em {reporting} linhas de teste, ao lado de {choosing} linhas de validação.
  set_aside: "Fora da análise: a partição '{split}' (linhas: {rows})."
  bootstrap: "Intervalo bootstrap de 95% do limiar: {low} a {high} ({resamples} reamostragens)."
  unmet: "Reamostragens descartadas, por terem uma só classe ou não cumprirem a regra: {resamples}."
  cautions:
    nothing_flagged: "Atenção: este limiar não sinaliza nenhuma linha, e a precisão fica indefinida."
    all_flagged: "Atenção: este limiar sinaliza todas as linhas, e os escores não fazem diferença."
    hard_predictions: "Atenção: os escores são só 0 e 1, como se um limiar já tivesse sido aplicado. Use as probabilidades do modelo, como as de predict_proba."
    perfect_ranking: "Atenção: os escores separam as classes sem nenhum erro. Confira se os rótulos são os desfechos reais, e não as previsões do modelo, e se ele não foi treinado nestas linhas."
    stray_score: "Atenção: um único valor fica fora de [0, 1] e foi contado como escore. Se ele indica escore ausente, remova essas linhas."
    few_rows: "Atenção: alguns números se apoiam em menos de 30 linhas; guie-se pelos intervalos."
    rule_missed: "Atenção: a exigência é cumprida nas linhas usadas na escolha, mas não nas que ficaram de fora. Se ela for rígida, refaça a escolha com folga."
    not_cross_validated: "Atenção: há poucas linhas para a validação cruzada desta regra; os números são da própria amostra, e otimistas."
    weak_ranking: "Atenção: estes escores não ordenam claramente melhor que o acaso. Confira a classe positiva e se escores mais altos apontam para ela."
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
  folds: "Validação cruzada: cada uma das {folds} partes é avaliada no limiar escolhido nas demais. Espere estes números em linhas novas; os da amostra tendem a ser otimistas."
  at_half: "No limiar habitual de 0,5: precisão {precision}; sensibilidade {recall}; F1 {f1}."
  cost: "Custo por linha: {cost}, contra {none} sem sinalizar nenhuma e {all} sinalizando todas."
  cross_validated_cost: "Custo por linha na validação cruzada: {cost}, contra {none} sem sinalizar nenhuma e {all} sinalizando todas."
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
