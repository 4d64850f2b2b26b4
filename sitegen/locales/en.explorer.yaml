explorer:
  # Each noun is singular/plural. No sentence below may depend on a noun's gender.
  nouns:
    item: case/cases
    positive: positive/positives
    negative: negative/negatives
  name: Threshold explorer
  chart: Chart
  threshold: Threshold
  lower: Lower the threshold one step
  raise: Raise the threshold one step
  go_to: Set the threshold to
  model: Model
  rows: Data
  tab:
    curves: Curves
    scores: Scores
    roc: ROC
    pr: PR
    cost: Cost
    calibration: Calibration
  legend:
    band: best-F1 band
    published: published
    log: log axis
    counts: counts, not shares
    calibrators: calibrators
    rivals: the others
    fp: false alarm
    fn: miss
    chance: chance
    bayes: Bayes
    bins: observed, 95% interval
    perfect: ideal
  metric:
    precision: precision
    recall: recall
    f1: F1
    flagged: flagged
    cost: cost per 1,000
  gloss:
    precision: of flagged are {positives}
    recall: of {positives} are flagged
    f1: balances the two above
    flagged: of all {items}
  interval: 95% interval
  matrix:
    name: Confusion matrix
    flagged: flagged
    passed: not flagged
    tp: caught
    fn: missed
    fp: false alarms
    tn: cleared
  panel:
    costs: Costs
    rules: Rules
    prevalence: Prevalence
    metrics: More metrics
    table: Operating table
  metrics:
    at: at this threshold
    fpr: false-positive rate
    specificity: specificity
    npv: negative predictive value
    accuracy: accuracy
    balanced: balanced accuracy
    mcc: Matthews correlation
    lift: lift
    overall: at any threshold
    auc: ROC AUC
    average_precision: average precision
    brier: Brier score
    ece: calibration error (ECE)
  costs:
    fp: Cost of a false alarm
    fn: Cost of a miss
    compared: "Thresholds compared on"
    current: yours
    bayes: Bayes
    calibrated: Bayes, calibrated
    cheapest: cheapest on {split}
    half: even costs
    saving: saving vs {half}
    implied: Cost of a miss, in false alarms, that your threshold implies
    raw: raw score
    platt: Platt
    isotonic: isotonic
  rules:
    held_out: A rule chooses on validation, and is judged on test.
    in_sample: A rule chooses on the rows that it is judged on, so its results are optimistic.
    limit: "{rule}, in percent"
    chosen: chooses
    reported: reports
  prevalence:
    label: Share of {positives}
    reset: use observed
  table:
    caption: "Gain: true positives gained per extra false positive, from the row above. Smoothed: the same along the ROC convex hull."
    precision: precision
    recall: recall
    gain: gain
    smoothed: smoothed
  action:
    decision: Copy decision
    link: Copy link
    csv: Download CSV
    reset: Reset
  static:
    at: "At a threshold of {threshold}:"
    caption: "{source}: {count}, with {positive_count}."
  script:
    precision: precision
    recall: recall
    few: "* Fewer than 30 {items} are flagged, so this precision is unreliable."
    sentence:
      many: "Of {base}, {count} are flagged: {tp} and {fp}."
      one: "Of {base}, {count} is flagged: {tp} and {fp}."
      none: Of {base}, none is flagged.
      missed: That misses {fn}.
      rarely: That misses under {fn}.
      caught: That misses no {positives}.
    implied:
      miss: This threshold implies that a miss costs {raw}× as much as a false alarm ({platt}× with calibrated scores).
      alarm: This threshold implies that a false alarm costs {raw}× as much as a miss ({platt}× with calibrated scores).
      lowest: A threshold of zero implies that false alarms cost nothing.
      highest: A threshold of one implies that misses cost nothing.
    unscaled: These scores are not probabilities, so they have no calibration and imply no cost ratio.
    notice:
      observed: "Measured on {split}{title}. The small ranges are 95% Wilson intervals."
      optimistic: The rule chose on these same rows, so the results are optimistic.
      projected: Counts are those expected at a prevalence of {share}.
      undefined: Nothing is flagged, so precision is undefined.
      precision: Precision rests on only {count}. Do not trust it.
      recall: Recall rests on only {count}. Do not trust it.
    view:
      curves: "Drag the threshold: the higher it is, the fewer {items} are flagged."
      few: Only {count} flagged here, too few to trust a precision of {precision}.
      band: In 95% of resamples of {split}, the best F1 came at a threshold between {low} and {high}.
      scores: Scores to the right of the line are flagged. Errors come from where the classes overlap.
      roc: Recall is {recall} at a false-positive rate of {fpr}. The area under the curve is {area}.
      pr: Precision is {precision} at a recall of {recall}. Average precision is {area}.
      pr_projected: Precision is {precision} at a recall of {recall}, at the prevalence you set.
      cost: At this threshold, errors cost {cost} per 1,000 {items}.
      cheaper: Errors cost {cost} per 1,000 {items}, which is {saving} less than at {half}.
      dearer: Errors cost {cost} per 1,000 {items}, which is {saving} more than at {half}.
      calibration: "Scores from {low} to {high}: {count}, and the share of {positives} is {share}."
      empty_bin: No score falls in this tenth of the scale.
    chart:
      curves: Precision, recall and F1 at each threshold.
      scores: Histograms of the scores of each class.
      roc: ROC curve.
      pr: Precision-recall curve.
      cost: Expected cost at each threshold.
      calibration: Reliability diagram.
    axis:
      threshold: threshold τ
      score: score
      rows: share of each class
      counts: "{items}"
      fpr: false-positive rate
      cost: cost per 1,000 {items}
      rate: share of {positives}
      rate_and_error: share of {positives} (ECE {ece})
    short:
      tp: TP
      fp: FP
      fn: FN
      tn: TN
    split:
      validation: validation
      test: test
      all: all rows
    rule:
      none: by hand
      f1: best F1
      cost: least cost
      precision: precision at least
      recall: recall at least
      capacity: flag at most
    summary:
      costs: false alarm {alarm}, miss {miss}
      observed: "{share}, observed"
      projected: "{share}, projected"
    unmet: No threshold meets this rule, so the threshold stays where it was.
    gain:
      some: Just below this threshold, each extra false positive gains {gain} true positives (smoothed). Lowering it pays while that exceeds {bar}, the cost of a false alarm over that of a miss.
      pure: Just below this threshold, true positives are gained with no extra false positive (smoothed).
      pointless: A miss costs nothing, so lowering the threshold never pays.
      none: Everything is flagged, so a lower threshold changes nothing.
      free: Both costs are zero, so every threshold is as good. Give one error a cost.
    projection:
      observed: At the observed {share}, precision is {precision}. Move the slider to see it in another population.
      moved: Precision goes from {before} to {precision}. Recall stays at {recall}, as each class keeps its scores.
    slider: "{threshold}: precision {precision}, recall {recall}"
    invalid: Type a number from {low} to {high}.
    decision:
      cut: Flag every score{title} of {threshold} or more.
      rule: "Rule: {rule}, chosen on {chooser}."
      result: On {split}, precision is {precision} and recall is {recall}.
    printed: "As set on screen: {text}"
    copied: Copied.
    uncopied: "Copy it from here: {text}"
    csv:
      name: thresholds
      threshold: threshold
      tp: tp
      fp: fp
      fn: fn
      tn: tn
      precision: precision
      recall: recall
      fpr: false_positive_rate
      f1: f1
      flagged: share_flagged
      cost: cost_per_1000
      gain: smoothed_tp_per_extra_fp
      precision_low: precision_95_low
      precision_high: precision_95_high
      recall_low: recall_95_low
      recall_high: recall_95_high
