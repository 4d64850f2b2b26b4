# The words of a decision report, in Markdown; those under `summary` are plain text.
report:
  title: Relatório de decisão
  and: " e "
  caught_in_review: Os positivos achados na revisão contam como detectados.
  single: Aqui vale um só limiar, sem revisão.
  summary:
    flag:
      high: Sinalize o caso quando “{score}” for {threshold} ou mais.
      low: Sinalize o caso quando “{score}” for {threshold} ou menos.
    given:
      high: O que acontece ao sinalizar o caso quando “{score}” é {threshold} ou mais.
      low: O que acontece ao sinalizar o caso quando “{score}” é {threshold} ou menos.
    band:
      high: Sinalize o caso quando “{score}” for {flag} ou mais. Abaixo disso, revise a partir de {review}. Libere os demais.
      low: Sinalize o caso quando “{score}” for {flag} ou menos. Acima disso, revise até {review}. Libere os demais.
    review_only:
      high: Revise o caso quando “{score}” for {review} ou mais e libere os demais. Não sinalize nenhum sem revisão.
      low: Revise o caso quando “{score}” for {review} ou menos e libere os demais. Não sinalize nenhum sem revisão.
    none: "Não sinalize nenhum caso: nenhum limiar de “{score}” faz melhor."
  decision:
    effect: Isso sinaliza **{share_flagged}** dos casos e detecta **{recall}** dos positivos. Entre os sinalizados, {precision} são positivos, contra {prevalence} no total.
    no_effect: Isso não sinaliza nenhum dos casos e, portanto, não detecta os positivos, que são {prevalence} do total.
    band: Isso sinaliza **{flagged}** dos casos e manda **{reviewed}** para revisão. Ao todo, detecta **{recall}** dos positivos.
    review_only: Isso manda **{reviewed}** dos casos para revisão e detecta **{recall}** dos positivos.
    cost: Os erros passam a custar **{total}** em {cases} casos.
    band_cost: Erros e revisões passam a custar **{total}** em {cases} casos.
    moved: "**Os números abaixo valem para o corte em {cuts},** o mais próximo que se pode mostrar. Os exatos falariam de tão poucos casos que quebrariam o sigilo. A regra enunciada alcança cerca de {share} dos casos."
    stated_cost: Ela custa, ao todo, cerca de {total}.
    rough_half: O limiar habitual de 0,5 custaria, ao todo, cerca de {total}.
    review: Cada revisão custa {cost}.
    cap: No máximo {cap} dos casos podem ser revisados.
    no_review: Nessas condições, revisar não compensa.
    over_cap: As revisões passam do teto de {cap}, que valia nos casos de validação.
    in_sample: O limiar foi escolhido nestes mesmos casos, o que tende a favorecê-lo.
    expect: Avaliada em casos que não entraram na escolha, a regra sinaliza {flagged} e detecta {recall} dos positivos.
    less_than_none: A economia é de **{amount}** em relação a não sinalizar ninguém.
    more_than_none: São **{amount} a mais** do que não sinalizar ninguém.
    less_than_half: O limiar habitual de 0,5 custaria {amount} a mais.
    more_than_half: O limiar habitual de 0,5 custaria {amount} a menos.
    better: "**“{rival}” se sai melhor** que “{current}”, de onde vêm estes números."
    worse: “{rival}” se sai pior que “{current}”.
    unclear: Os dados não mostram se “{rival}” se sai melhor que “{current}”.
    even: Nenhum grupo de “{by}” difere dos demais além do acaso.
    uneven: "**O resultado varia com “{by}”:** veja {groups}."
    widely_uneven: "**O resultado varia com “{by}”,** além do acaso."
    source: Calculado em {today} a partir de “{file}”, com {rows} linhas, salvo em {saved}. Um caso é *positivo* quando “{label}” vale “{positive}”; *sinalizá-lo* é tratá-lo como tal.
    piped: Calculado em {today} a partir de {rows} linhas da entrada padrão. Um caso é *positivo* quando “{label}” vale “{positive}”; *sinalizá-lo* é tratá-lo como tal.
  rows:
    test: São os casos de teste.
    validation: São os casos de validação.
    weighted: Contagens e proporções são ponderadas.
  columns:
    action: Ação
    positives: Positivos
    negatives: Negativos
    total: Total
    policy: Política
    cost: Custo
    difference: Diferença
    group: Grupo
    model: Modelo
    measure: Medida
    threshold: Limiar
    recall: Positivos detectados
    precision: Sinais corretos
    fpr: Negativos sinalizados
    share_flagged: Casos sinalizados
    share_reviewed: Casos revisados
    auc: AUC
    gain: Ganho
    test: Teste
    validation: Validação
    cross_validated: Validação cruzada
    in_sample: Na amostra
    result: Resultado
  outcomes:
    title: Acertos e erros
    counts: "O *alarme falso* sinaliza um caso negativo; a *omissão* deixa passar um positivo. Em {rows} casos, o limiar detecta {tp} dos positivos, deixa passar {fn} e sinaliza {fp} dos negativos (@tbl-outcomes)."
    band: "O *alarme falso* sinaliza um caso negativo; a *omissão* deixa passar um positivo. Supõe-se que a revisão sempre acerte. A @tbl-outcomes mostra o destino dos {rows} casos."
    half: Um limiar de 0,5 sinalizaria {flagged} dos casos e detectaria {recall} dos positivos.
    flagged: Sinalizados
    reviewed: Revisados
    passed: Liberados
    table: Os casos, segundo o que se faz com eles e o desfecho que tiveram.
    overlap: Onde as duas classes se sobrepõem na @fig-scores, nenhum limiar as separa. Diante de um caso positivo e um negativo, o escore acerta qual é qual em {auc} das vezes (a AUC da curva ROC); uma moeda acertaria a metade.
    figure:
      caption: Os escores de cada classe, e onde a decisão os corta.
      alt: Histogramas dos escores dos casos positivos e dos negativos, com a decisão marcada.
  costs:
    title: Quanto custa
    text: "A política em negrito na @tbl-costs custa {each} por caso. Descontado o acaso da amostra, o total esperado para esse número de casos fica entre {low} e {high} (intervalo de 95%)."
    cross_validated: Ela foi escolhida nestes mesmos casos; na validação cruzada, o total é de cerca de {total}.
    per_row: O limiar de cada caso sai dos seus próprios custos, e quem tem mais em jogo é sinalizado antes. Ele não atende a nenhuma exigência.
    uncalibrated: Um limiar para cada caso pode economizar mais, mas pede probabilidades calibradas.
    limits: Uma política que descumpre as exigências da regra não é escolhida, por mais barata que seja.
    table: Quanto cada política teria custado nestes {rows} casos, e quanto a mais que a política em negrito, com o intervalo de 95%.
    policy:
      band: Liberar, revisar ou sinalizar
      one: Um limiar, em {threshold}
      half: Um limiar, em 0,5
      none: Não sinalizar ninguém
      all: Sinalizar todos
      per_row: Um limiar para cada caso
  groups:
    title: Grupo a grupo
    one: No limiar de {threshold}
    band: Com a faixa de revisão
    even: "{policy}, nenhum grupo de “{by}” difere dos demais além do que o acaso explica. Grupos pequenos podem esconder diferenças reais; veja os intervalos da @tbl-groups."
    uneven: "{policy}, há grupos de “{by}” que diferem dos demais além do que o acaso explica. As maiores diferenças:"
    gap:
      recall: "{group}: {own} dos positivos são detectados, contra {others} nos demais."
      precision: "{group}: {own} das sinalizações são corretas, contra {others} nos demais."
      fpr: "{group}: {own} dos negativos são sinalizados, contra {others} nos demais."
      share_flagged: "{group}: {own} dos casos são sinalizados, contra {others} nos demais."
      share_reviewed: "{group}: {own} dos casos são revisados, contra {others} nos demais."
    meaning: A diferença não revela a causa. Um grupo com mais positivos é, com razão, mais sinalizado; aquele cujos negativos são mais sinalizados arca com mais erros.
    table: Cada grupo com o seu número de casos, e cada valor com o seu intervalo de 95%. Os valores em negrito diferem dos demais além do acaso.
    pooled: “Outros” reúne os grupos com poucos casos para aparecer à parte.
    others: Outros
    withheld: Os grupos de “{by}” não aparecem, pois têm tão poucos casos que o sigilo seria quebrado.
  models:
    title: Qual modelo
    table: Cada modelo no seu próprio limiar, escolhido pela mesma regra.
    with_review: Cada modelo com a sua própria faixa de revisão, escolhida pela mesma regra.
    moved: Para manter o sigilo, alguns limiares aqui são os mais próximos que se podem mostrar.
  certainty:
    title: Quanto confiar nos números
    folds: "Sem outros casos em que avaliá-la, a regra passou por *validação cruzada*: os casos foram divididos em cinco partes, e cada uma foi avaliada no limiar escolhido nas outras quatro. O intervalo abrange os dois resultados, e uma diferença grande entre as duas colunas indica que a escolha é instável."
    table: O que o limiar de {threshold} alcança. O intervalo de 95% sob cada número mostra quanto ele pode errar só pelo acaso da amostra.
  alternatives:
    title: As alternativas
    text: Um limiar que sinaliza mais casos só pode acrescentar detecções e alarmes falsos. A @fig-tradeoff e a @tbl-alternatives mostram essa troca.
    cost:
      caption: O custo por caso em cada limiar, nos casos usados para escolhê-lo.
      alt: Curva do custo por caso em função do limiar, com o deste relatório marcado.
    metrics:
      caption: Sinais corretos (precisão), positivos detectados (sensibilidade) e o equilíbrio entre os dois (F1) em cada limiar.
      alt: Curvas de precisão, sensibilidade e F1 em função do limiar, com o deste relatório marcado.
    table: Outros limiares, com o deste relatório em negrito.
    gain: O *ganho* é o número de positivos detectados por alarme falso adicional ao passar da linha anterior, suavizado; o traço indica um passo sem novos alarmes falsos. O passo compensa enquanto o ganho superar o custo de um alarme falso dividido pelo de uma omissão.
  explorer:
    title: Qualquer outro limiar
    caption: O resultado em cada limiar.
    no_review: As contagens e os custos são os de um único limiar, sem revisão.
  calibration:
    title: Os escores são probabilidades?
    fair: Até onde estes casos mostram, sim.
    poor: "**Não:** eles estão mal calibrados."
    text: Um escore é *calibrado* quando coincide com a proporção de positivos entre os casos que o recebem. As contagens deste relatório valem de todo modo, pois só dependem da ordem dos escores.
    ranks: "Não: nem todos ficam entre zero e um. Eles ordenam os casos, e é só disso que este relatório precisa."
    figure:
      caption: Proporção observada de positivos em cada faixa de escores, com o intervalo de 95%. Escores calibrados seguem a linha pontilhada.
      alt: A proporção observada de positivos em função do escore médio, por faixa de escore.
  sign-off:
    title: Antes de aprovar
    capacity: Confirme que há capacidade para tratar cerca de {share} dos casos.
    cases: Confirme que o modelo não foi treinado com estes casos e que os futuros serão parecidos com eles. Se os positivos caírem abaixo de {prevalence}, a proporção de sinalizações corretas também cai.
    model: Guarde o limiar junto com esta versão do modelo e refaça a escolha sempre que ele for retreinado.
