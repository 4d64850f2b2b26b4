# The words of `sitegen threshold`, kept apart so that a site's build never reads them.
decision:
  threshold: "Threshold {threshold}: flag a row when {condition}"
  rules:
    at: "Rule: the threshold was given."
    at_with_costs: "Rule: the threshold was given. A false alarm costs {cost_fp} and a miss {cost_fn}."
    max_f1: "Rule: the best F1."
    least_cost: "Rule: the least cost, when a false alarm costs {cost_fp} and a miss {cost_fn}."
    min_precision: "Rule: the most recall with a precision of at least {bound}."
    min_recall: "Rule: the fewest rows flagged with a recall of at least {bound}."
    max_flagged: "Rule: the most recall with a share flagged of at most {bound}."
  limits:
    min_precision: "Limit: a precision of at least {bound}."
    min_recall: "Limit: a recall of at least {bound}."
    max_flagged: "Limit: a share flagged of at most {bound}."
    band_only: Only the review band keeps within all these limits; the one threshold goes without the recall floor.
  its_column: the row's {column}
  used: "Columns used: {columns}."
  left_out: "Columns left out: {columns}."
  only: Only the rows with {only} are used.
  roles:
    label: outcome
    score: score
    split: split
    weight: weight
    fp_amount: cost of a false alarm
    fn_amount: cost of a miss
    by: group
    predicted: predicted class
    only: filter
  weights:
    sampling: "All figures are weighted by {column}: the {rows} reported rows stand for {total}. Intervals assume sampling weights, where each row is one case. If the column counts identical cases, give --weight-kind frequency."
    frequency: "All figures are weighted by {column}: the {rows} reported rows hold {total} cases. Intervals assume frequency weights, where every such case was observed. If the rows are a sample, give --weight-kind sampling."
  order_statistics: "95% interval of the threshold, from order statistics: {low} to {high}."
  open_interval: These rows cannot bound the threshold on both sides, so the interval runs to the end of the scores.
  caution: "Caution:"
  caution_for: for {names}, {text}
  money:
    total: Errors cost {value} in all, over {rows} cases (95% interval {range}).
    none: flagging nobody
    half: the customary 0.5
    saving: Against {other}, which costs {total}, it saves {value} ({range}).
    loss: Against {other}, which costs {total}, it loses {value} ({range}).
    cross_validated: These totals are of the rows that chose the threshold; cross-validated, errors cost {total}.
    uncalibrated: A threshold for each row may save more, but needs calibrated probabilities.
    per_row: A threshold for each row, set by its own costs, would flag {flagged} and cost {total}, a further saving of {value} ({range}).
    per_row_without_limits: With no limit, a threshold for each row, set by its own costs, would flag {flagged} and cost {total}, a further saving of {value} ({range}).
  review:
    terms: a review costs {cost}
    capped: "{terms} and at most {cap} of cases are reviewed"
    none: "No review band pays when {terms}: keep the one threshold."
    band: "Review band, when {terms}: {band}."
    flag: flag when {flag}
    review: review when {review}, pass the rest, and flag none outright
    both: flag when {flag}, otherwise review when {review}, and pass the rest
    shares: "That passes {passed}, reviews {reviewed} and flags {flagged} (reviews: {reviews})."
    saving: If every review decides rightly, errors and reviews cost {total}, a saving of {value} ({range}) on the one threshold.
    cross_validated: Cross-validated, the band costs {total}.
  groups:
    pool: (others)
    blank: (blank)
    too_few: The column {column} has no two groups large enough to compare.
    none: No difference between the groups of {column} exceeds chance. Smaller ones may still exist; see the intervals.
    band: Groups are compared under the review band, and recall counts the positives found in review.
    some: These differences between a group of {column} and the other rows exceed chance.
    recall: "Recall, {overall} overall: {sides}."
    fpr: "False-positive rate, {overall} overall: {sides}."
    precision: "Precision, {overall} overall: {sides}."
    share_flagged: "Share flagged, {overall} overall: {sides}."
    share_reviewed: "Share reviewed, {overall} overall: {sides}."
    higher: higher in {groups}
    lower: lower in {groups}
    more: and {count} more
    pooled: "The smallest groups, and all of under {least} cases, are pooled as {title} (groups: {count})."
    titles:
      recall: recall
      fpr: FP rate
      precision: precision
      share_flagged: flagged
      share_reviewed: reviewed
    legend: Under each figure is its 95% interval. A * marks a difference from the other rows that exceeds chance, allowing for the number of comparisons.
  models:
    objectives:
      cost: the cost per case
      f1: F1
      recall: recall
      precision: precision
      auc: the AUC
    points: " percentage points"
    raises: it raises {objective} by {value}{unit} (95% interval {range})
    lowers: it lowers {objective} by {value}{unit} (95% interval {range})
    better: "{rival} is better than {current}: with each at its own threshold, {change}."
    worse: "{rival} is worse than {current}: with each at its own threshold, {change}."
    unclear: "These rows do not show that {rival} is better or worse than {current}: with each at its own threshold, {change}."
    undefined: "{rival} cannot be compared with {current}: {objective} is undefined for one of them."
    auc_better: "By DeLong's test it ranks better: {change}."
    auc_worse: "By DeLong's test it ranks worse: {change}."
    auc_unclear: "By DeLong's test, the difference in ranking may be chance: {change}."
    use: With {rival}, {band}. All other results are those of {current}.
    threshold: threshold
    total: cost of errors
    with_band: cost with a band
  mirrored: Low scores are positive, so the chance of a positive is read as 1 minus the score.
  progress:
    reading: Reading
    resampling: Resampling
  in_python: ". In Python, an option such as --label is the argument label="
  run: "Run:"
  run_one: "Run the one that fits:"
  positive: "Positive class: {label} = {value}."
  chosen: Chosen and reported on the same {reporting} rows.
  chosen_with_test: Chosen on {choosing} validation rows, reported on {reporting} test rows.
  given: Reported on {reporting} rows.
  given_with_test: Reported on {reporting} test rows, beside {choosing} validation rows.
  set_aside: "Not used: the split {split} (rows: {rows})."
  bootstrap: "95% bootstrap interval of the threshold: {low} to {high} ({resamples} resamples)."
  unmet: "Resamples left out, with one class only or unable to meet the rule: {resamples}."
  cautions:
    nothing_flagged: "this threshold flags no row, so precision is undefined."
    all_flagged: "this threshold flags every row, so the scores play no part."
    hard_predictions: "the scores are only 0 and 1, as if already cut at a threshold. Use the model's probabilities, such as predict_proba gives."
    perfect_ranking: "the scores part the classes perfectly. Check that the labels are true outcomes, not the model's own predictions, and that it was not trained on these rows."
    stray_score: "one value alone lies outside [0, 1], and was counted as a score. If it stands for a missing score, remove its rows."
    few_rows: "some figures rest on fewer than 30 rows; go by the intervals."
    rule_missed: "the limit holds on the rows that chose the threshold, but not on held-out rows. If it is firm, ask for a margin."
    not_cross_validated: "there are too few rows to cross-validate this rule, so the figures are in-sample and optimistic."
    weak_ranking: "these scores do not rank clearly better than chance. Check the positive class, and which end of the scores points to it."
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
  folds: "Cross-validated: each of {folds} folds is judged at the threshold chosen on the others, since in-sample figures tend to flatter. Expect results on new rows within the interval, which spans both."
  at_half: "At the customary 0.5: precision {precision}, recall {recall}, F1 {f1}."
  cost: "Cost per case: {cost}, against {none} for flagging none and {all} for flagging all."
  cross_validated_cost: "Cross-validated cost per case: {cost}, against {none} for flagging none and {all} for flagging all."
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

  errors:
    on_split: "on the {split} rows, {problem}"
    missing:
      label: the label is missing; fill it in or remove the row
      score: the score is missing; fill it in or remove the row
      split: the split is missing; fill it in or remove the row
      weight: the weight is missing; fill it in or remove the row
      amount: the amount is missing; fill it in or remove the row
    not_a_number:
      score: the score {value} is not a finite number; mend it or remove the row
      weight: the weight {value} is not a finite number; mend it or remove the row
      amount: the amount {value} is not a finite number; mend it or remove the row
    out_of_range:
      weight: a weight must lie between 0 and 10^15, not {value}; mend it or remove the row
      amount: the amount at stake in an error must lie between 0 and 10^15, not {value}; where nothing is at stake, write 0
    not_a_count: a frequency weight counts cases, so it must be whole, not {value}; for sampled rows, give --weight-kind sampling
    too_many_cases: the frequency weights add up to more than the limit of 10^15 cases
    third_class: the label {value} is a third class, beside {others}; labels must have exactly two values
    one_label: "only one class: every label is {value}; a threshold needs rows of both"
    one_class:
      positive: "only one class: every {split}row is positive; a threshold needs rows of both"
      negative: "only one class: every {split}row is negative; a threshold needs rows of both"
      weightless: every {split}row has a weight of 0
    which_positive: the labels are {values}; say which is the positive class, the one to be flagged, with --positive VALUE (positive= in Python)
    no_such_label: no label is {value}; the labels are {values}
    unknown_splits: the column {column} has the splits {splits}; name them 'validation' and 'test', or use all rows as one with --split "" (split="" in Python)
    bad_costs: costs must be finite and not negative, not {cost_fp} and {cost_fn}
    no_costs: both costs are zero, so every threshold is as good; give one error a cost
    bad_review_cost: the cost of a review must be finite and not negative, not {value}
    not_a_share:
      min_precision: a precision floor must be above 0 and at most 1, such as 0.8 for 80%, not {value}
      min_recall: a recall floor must be above 0 and at most 1, such as 0.8 for 80%, not {value}
      max_flagged: a cap on the share flagged must be above 0 and at most 1, such as 0.1 for 10%, not {value}
      max_reviewed: a cap on the share reviewed must be above 0 and at most 1, such as 0.1 for 10%, not {value}
    unmet:
      limits: no threshold keeps within all the limits at once; ease one of them
      min_precision: no threshold reaches a precision of {floor}; the most is {most}, so lower the floor
      max_flagged: no threshold catches a positive while flagging at most {cap} of the rows; the least is {least}, so raise the cap
    in_model: for {name}, {problem}
    no_file: "cannot read this file: there is none by this name"
    no_access: "cannot read this file: permission is denied"
    cannot_read: "cannot read this file: {reason}"
    empty: the file is empty
    no_header: there is no header; add a first row that names the columns, such as label,score
    no_rows: there are no rows under the header
    none_kept: no row has {only}; that column holds {values}
    too_many_rows: more than the limit of {limit} rows; take a random sample
    too_large: larger than the limit of {limit} GB; keep only the columns in use
    not_text: this is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV UTF-8
    compressed: this file is compressed or archived with other than gzip, bzip2, xz or zip, such as tar; unpack it first
    no_parts: this folder or archive holds no file of scores
    not_parts: this folder or archive holds {names}, which are not the parts of one table, such as part-0000.csv; give the one file to read
    other_columns: this part has other columns than {first}
    not_json_lines: this line is not one whole JSON object; write one for each row, as to_json(orient='records', lines=True) does
    unreadable:
      archive: cannot unpack this as a whole archive without a password ({reason}); export it again
      parquet: cannot read this as a whole Parquet file ({reason}); export it again
      workbook: cannot read this as a whole Excel workbook without a password, or a whole zip ({reason}); export it again
    no_sheets: only a workbook has sheets; leave the sheet out
    no_sheet: there is no sheet {name}; the sheets are {sheets}
    which_sheet: the scores could be on any of the sheets {sheets}; choose with --sheet NAME
    only_errors: "this row has only errors such as #N/A; mend it or remove it"
    open_quote: a quote in this row does not close at the end of its cell; write a quote in text as ""
    joined_rows: a quote in this row closes only at line {last}, which joins several rows into one; write a quote in text as "", or take the line breaks out of the cell
    long_row: this row has {cells} cells and the header {width}; name every column, and quote text that holds {separator}
    long_row_commas: this row has {cells} cells and the header {width}; name every column, quote text that holds ',', and save decimal commas with ';' between cells
    roles:
      label: the label
      score: the score
      split: the split
      weight: the weight
      amount: the amount
      other: the column meant
    decimals_or_thousands: "{role} {value} could have decimals or thousands; save the column with no thousands separator, or with four decimals"
    lacks_percent: "{role} {value} lacks the '%' of others; use one scale"
    lacks_mark: "{role} {value} lacks the decimal {mark} of the others; use one mark"
    likewise: "{problem} (likewise at {lines})"
    too_many_values: the column for --{option} has over {limit} values, such as {values}; name the right one with --{option} COL
    unknown_prediction: the predicted class {value} is not one of the labels
    no_confidence: not all of {name} lies between 0.5 and 1, so it is no confidence in the predicted class; leave --predicted out
    in_columns: "{problems}; the columns are {columns}"
    same_name: "{count} columns are named {name}: rename all but one"
    any_of: "{role} could be any of {names}: choose with --{option} COL"
    which_column: "cannot tell which column is {role}: name it with --{option} COL"
    no_column: there is no column {name}
    no_column_but: there is no column {name}; did you mean {near}?
    shared_column: the label, each score and the split must be different columns
    maybe_split: "the column {name} holds {values}: if it is the split, name it with --split COL, and if not, decline it with --ignore COL"
    maybe_weight: "{name} looks like a weight, which would change every figure: use it with --weight COL, or decline it with --ignore COL"
    maybe_stacked: "the column {name} seems to stack several models' rows, which must not be pooled: keep one with --only COL=VALUE, or give each model a column of its own and compare them with --score A --score B"
    repeated_ids: "the column {name} has only {ids} values in {rows} rows, and repeated cases make every interval too narrow: keep one row for each, or, if the rows are separate cases, decline the column with --ignore COL"
    maybe_prediction: "the scores part {name} perfectly, so it may be the model's prediction, and {other} the true outcome: choose with --label COL"
    maybe_confidence: "all of {name} lies between 0.5 and 1, as does the confidence in whichever class was predicted: if it is that, name the column of predictions with --predicted COL; if high scores do point to the positive class, give --higher-is-positive"
    maybe_inverted: "high values of {name} go with the negative class, not with {positive} (AUC {auc}): if higher is safer, as with credit points, give {option}; otherwise check --positive"
    opposite_direction: "low values of {name} go with the negative class (AUC {auc}), but --lower-is-positive holds for every --score: in its place, give --lower-is-positive-in COL for each model that it fits"
    not_a_model: "--lower-is-positive-in: {value} is not one of the --score columns"
    given_twice: give {option} only once
    one_rule: "give one rule, not several: {options}"
    one_direction: give --lower-is-positive or --higher-is-positive, not both
    both_costs: give both --cost-fp and --cost-fn
    needs_costs: "{option} needs --cost-fp and --cost-fn"
    needs: "{option} needs {needed}"
    predicted_alone: "--predicted goes with one --score, and without --lower-is-positive"
    two_readings: "{option}: {value} could mean {decimal} or {whole}; write one of those"
    takes:
      number: "{option}: {value} is not a number such as 0.24, 0,24 or 24%"
      cost: "{option}: {value} is past the limit of 10^30; give the costs in a larger unit"
      switch: "{option} is true or false, not {value}"
      text: "{option} takes one name or value, not {value}"
      weight_kind: "{option} is sampling or frequency, not {value}"
      only: "{option} takes a column and its value, such as model=new, not {value}"
      currency: "{option}: {value} is no currency; give its ISO code, such as BRL or USD"
