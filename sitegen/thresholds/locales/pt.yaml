decision:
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
    third_class: o rótulo {value} é uma terceira classe, depois de {others}; os rótulos devem ter exatamente dois valores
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
