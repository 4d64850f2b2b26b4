plots:
  threshold: limiar τ
  score: escore
  precision: precisão
  recall: sensibilidade
  f1: F1
  fpr: taxa de falsos positivos
  cost: custo por caso
  positives: positivos
  negatives: negativos
  share_of_class: fração da classe
  mean_score: escore médio
  observed_rate: taxa observada
  chosen_threshold: limiar τ escolhido
  resamples: reamostragens
