plots:
  threshold: threshold τ
  score: score
  log_scale: "{title} (log scale)"
  precision: precision
  recall: recall
  f1: F1
  fpr: false-positive rate
  cost: cost per case
  positives: positives
  negatives: negatives
  share_of_class: share of the class
  mean_score: mean score
  observed_rate: observed rate
  chosen_threshold: chosen threshold τ
  resamples: resamples
decision:
  threshold: "Threshold {threshold}: flag a row when {score} >= {threshold}"
  rules:
    at: "Rule: the threshold was given."
    max_f1: "Rule: the best F1."
    least_cost: "Rule: the least cost, when a false alarm costs {cost_fp} and a miss {cost_fn}."
    min_precision: "Rule: the most recall with a precision of at least {floor}."
    min_recall: "Rule: the highest threshold with a recall of at least {floor}."
    max_flagged: "Rule: the most recall with a share flagged of at most {cap}."
  positive: "Positive class: {label} = {value}."
  chosen: Chosen and reported on the same {reporting} rows.
  chosen_with_test: Chosen on {choosing} validation rows, reported on {reporting} test rows.
  given: Reported on {reporting} rows.
  given_with_test: Reported on {reporting} test rows, beside {choosing} validation rows.
  set_aside: "Not used: the split '{split}' (rows: {rows})."
  bootstrap: "95% bootstrap interval of the threshold: {low} to {high} ({resamples} resamples)."
  unmet: "Resamples left out, with one class only or unable to meet the rule: {resamples}."
  cautions:
    nothing_flagged: "Caution: this threshold flags no row, so precision is undefined."
    all_flagged: "Caution: this threshold flags every row, so the scores play no part."
    hard_predictions: "Caution: the scores are only 0 and 1, as if already cut at a threshold. Use the model's probabilities, such as predict_proba gives."
    perfect_ranking: "Caution: the scores part the classes perfectly. Check that the labels are true outcomes, not the model's own predictions, and that it was not trained on these rows."
    stray_score: "Caution: one value alone lies outside [0, 1], and was counted as a score. If it stands for a missing score, remove its rows."
    few_rows: "Caution: some figures rest on fewer than 30 rows; go by the intervals."
    rule_missed: "Caution: the limit holds on the rows that chose the threshold, but not on held-out rows. If it is firm, ask for a margin."
    not_cross_validated: "Caution: there are too few rows to cross-validate this rule, so the figures are in-sample and optimistic."
    weak_ranking: "Caution: these scores do not rank clearly better than chance. Check the positive class, and that higher scores point to it."
  test: test
  validation: validation
  in_sample: in-sample
  cross_validated: cross-validated
  rows: result
  flagged: flagged
  not_flagged: not flagged
  total: total
  positives: positives
  negatives: negatives
  tp: TP
  fp: FP
  fn: FN
  tn: TN
  interval: 95% interval
  range: "{low} to {high}"
  metrics:
    precision: precision
    recall: recall
    fpr: false-positive rate
    f1: F1
    accuracy: accuracy
    share_flagged: share flagged
  folds: "Cross-validated: each of {folds} folds is judged at the threshold chosen on the others. Expect these figures on new rows; in-sample ones tend to flatter."
  at_half: "At the customary 0.5: precision {precision}, recall {recall}, F1 {f1}."
  cost: "Cost per row: {cost}, against {none} for flagging none and {all} for flagging all."
  cross_validated_cost: "Cross-validated cost per row: {cost}, against {none} for flagging none and {all} for flagging all."
  bayes: For calibrated scores the Bayes threshold would be {threshold}; here it costs {cost}.
  cost_ratio: "Implied cost ratio c_FN/c_FP: {ratio}. The threshold acts as if one miss cost as much as {ratio} false alarms; through Platt calibration, {calibrated}."
  ranking: "Ranking: ROC AUC {auc}, average precision {precision} (prevalence {prevalence})."
  not_probabilities: Some scores lie outside [0, 1], so they are not probabilities, and have no calibration or implied cost ratio.
  calibration: "Calibration: Brier {brier}, log loss {log_loss}, ECE {ece}."
  poor_calibration: The scores are poorly calibrated; do not read them as probabilities.
  scores: scores
  count: rows
  mean_score: mean score
  rate: observed
