language:
  tag: en
  name: English
values:
  "true": "yes"
  "false": "no"

site:
  skip: Skip to the content
  path: Where you are
  languages: Language
  dark: Dark theme
  all_articles: All articles
  feed: Atom feed
  top: Top
home:
  articles: Articles
  start: Start here
  read: Read the article
  empty: Nothing has been published yet.
  untranslated: Not translated yet
article:
  minutes: "{minutes} min read"
  draft: Draft
  updated: Updated
  tags: Topics
  contents: Contents
  previous: Previous
  next: Next
  neighbours: More articles
  cite: Cite this article
  copy: Copy
  copied: Copied
  copy_failed: Selected; copy it by hand
  untranslated: this article is not translated; go to the list of articles
search:
  open: Search
  label: Search the articles
  close: Close
  busy: Searching…
  none: Nothing found. Try fewer or other words.
  one: 1 article
  many: "{count} articles"
  more: Show more
  failed: The search could not be loaded. Check your connection and try again.
not_found:
  title: Page not found
  text: The address may be mistyped, or the page may have moved.

reference:
  equation: "Equation\u00a0{number}"
  figure: "Figure\u00a0{number}"
  table: "Table\u00a0{number}"
  section: "§{number}"
  other_language: "in {language}"
caption:
  figure: "Figure {number}."
  table: "Table {number}."
  unnamed_table: Table
callout:
  note: Note
  tip: Tip
  warning: Warning
  important: Important
  caution: Caution
footnotes:
  title: Footnotes
  back: "Back to where footnote {number} is cited"
citations:
  title: References
  and: "{first} and {last}"
  et_al: "{names} et al."
  editors: "{names} (ed.)"
  no_date: n.d.
  in: "In {work}"
  edition: "Edition {number}"
  kinds:
    phdthesis: PhD thesis
    mastersthesis: Master’s thesis
    techreport: Technical report
# What `sitegen check` accepts as the same in a translation. Words for one number are parted by spaces.
comparison:
  numbers:
    "0": zero
    "1": one first once single
    "2": two second twice both double
    "3": three third triple
    "4": four fourth
    "5": five fifth
    "6": six sixth
    "7": seven seventh
    "8": eight eighth
    "9": nine ninth
    "10": ten tenth
    "11": eleven
    "12": twelve dozen noon
    "13": thirteen
    "14": fourteen
    "15": fifteen
    "16": sixteen
    "17": seventeen
    "18": eighteen
    "19": nineteen
    "20": twenty
    "30": thirty
    "40": forty
    "50": fifty half
    "60": sixty
    "70": seventy
    "80": eighty
    "90": ninety
    "100": hundred
    "1000": thousand
    "1000000": million
    "1000000000": billion
  # A second value that a word can stand for.
  also:
    "0.5": half
    "1": i
    "2": ii
    "3": iii
    "25": quarter
  # Words short enough to pass for a product of letters, and the ending in i^{th}.
  in_formulas:
    words: new old yes no low bad out in up win big raw hit fit end day age sex
    ordinals: th
  scales:
    "1000": thousand k
    "1000000": million millions M
    "1000000000": billion billions bn B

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
