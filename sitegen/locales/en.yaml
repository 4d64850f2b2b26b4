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
  links: Pages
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
behind:
  section: This section is out of date.
  opening: The opening of this page is out of date.
  link: Read the current text in {language}.
  changed: "Behind: changed at {place}"
  removed: "Behind: removed after {place}"
  moved: "Behind: moved to {place}"
  added: "To translate: added at {place}"
  title: "The title is behind {place}"
  description: "The description is behind {place}"
  footnote: "A footnote of this section is behind {place}"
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
  theorem: "Theorem\u00a0{number}"
  lemma: "Lemma\u00a0{number}"
  corollary: "Corollary\u00a0{number}"
  proposition: "Proposition\u00a0{number}"
  conjecture: "Conjecture\u00a0{number}"
  definition: "Definition\u00a0{number}"
  example: "Example\u00a0{number}"
  exercise: "Exercise\u00a0{number}"
  solution: "Solution\u00a0{number}"
  remark: "Remark\u00a0{number}"
  algorithm: "Algorithm\u00a0{number}"
  listing: "Listing\u00a0{number}"
  proof: Proof
  other_language: "in {language}"
caption:
  figure: "Figure {number}."
  table: "Table {number}."
  listing: "Listing {number}."
  unnamed_table: Table
cells:
  code: Code
  figure: A figure that the code draws
  size: "{rows} rows × {columns} columns"
  chart: This chart is interactive, and is drawn in the browser.
  chart_failed: This chart could not be loaded.
callout:
  note: Note
  tip: Tip
  warning: Warning
  important: Important
  caution: Caution
tasks:
  done: Done
  to_do: To do
explore:
  failed: These results could not be loaded. Check your connection and try again.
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
  percent: percent, per cent, pct
  also:
    "0.3333": third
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
  recommended: recommended
  given: given
  # Where the least cost has limits.
  within:
    rule: least cost within limits
    cheapest: cheapest within limits on {split}
  yours: Try this on your own scores
  private: "To keep rows private, the threshold moves in steps of at least {rows} {items}."
  groups:
    label: Group
    all: all groups
    others: other groups
    missing: no group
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
    review: review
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
    amount: amount
    bayes_means: Bayes is the threshold of least expected cost if scores are true probabilities. It follows from the two costs alone.
    calibrators: "Platt and isotonic are calibrators, which correct scores into probabilities: Platt by a smooth curve, isotonic by a staircase. “Calibrated” means by Platt."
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
    raw_caption: "Gain: true positives gained per extra false positive, from the row above."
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
    failed: The explorer could not load, so this is its opening state. Reload the page to try again.
    caption: "{source}: {count}, with {positive_count}."
  # In place of the script's words below, where low scores are flagged.
  reversed:
    implied:
      lowest: A threshold of one implies that false alarms cost nothing.
      highest: A threshold of zero implies that misses cost nothing.
    view:
      curves: "Drag the threshold: the lower it is, the fewer {items} are flagged."
      few: Only {count} flagged here, too few to trust a precision of {precision}.
      scores: Scores to the left of the line are flagged. Errors come from where the classes overlap.
    gain:
      some: Just above this threshold, each extra false positive gains {gain} true positives (smoothed). Raising it pays while that exceeds {bar}, the cost of a false alarm over that of a miss.
      pure: Just above this threshold, true positives are gained with no extra false positive (smoothed).
      pointless: A miss costs nothing, so raising the threshold never pays.
      none: Everything is flagged, so a higher threshold changes nothing.
    decision:
      cut: Flag every score{title} of {threshold} or less.
  # The form for a reader's own file.
  own:
    unscripted: Reading a file here needs JavaScript. The command sitegen threshold does the same on your computer.
    choose: Choose a file
    sample: Try a sample file
    paste: Or paste two columns from a spreadsheet here
    drop: "Drop a CSV or TSV file of up to {megabytes}\xA0MB here."
    private: "Your rows never leave this browser: nothing is uploaded or stored."
    first_rows: The first rows
    role:
      label: Label (what happened)
      positive: Positive class
      score: Score
      split: Split (optional)
    lower: Low scores point to the positive class
    progress: Reading the file
    explore: Explore these scores
    further: "AUC, calibration, the threshold's own interval, weights and groups need Python. This command gives the first two on your computer, and the interval if a rule chose the threshold; its help names the rest:"
    script:
      pasted: Pasted rows
      source: "{name}, first rows:"
      titled: "{name}, first rows, from the header on line {line}:"
      column: column {number}
      choose: choose…
      none: none
      leaving: Your rows are stored nowhere, so in the other language you will have to give them again. Your settings will stay. Change language?
      no_rows: This address holds settings, but never rows. Give your rows to see them with those settings.
      ask: Choose the columns that hold the label and the score.
      ask_positive: Choose which label is the positive class.
      read: "Rows: {rows}. Positives: {positives}."
      split: "Validation: {validation}. Test: {test}."
      aside: "Rows of other splits, set aside: {rows}."
      unloaded: The explorer could not load. Reload the page to try again.
      unused: "Columns not used: {names}."
      backwards: Positives have the lower scores here. Check the positive class, or tick the box for low scores.
      forwards: Positives have the higher scores here. Check the positive class, or clear the box for low scores.
      large: "This file has {size} MB, and the page takes up to {megabytes} MB. Keep only the columns that you need, or use the command sitegen threshold."
      binary: This is not a text file. Save it as CSV, or copy its two columns and paste them here.
      unreadable: The file could not be read. Choose it again.
      narrow: "There are no rows with two columns or more. Each row needs a label and a score, separated by a comma, a semicolon or a tab."
      same: The label, the score and the split must be different columns.
      quote: "Line {line}: a quotation mark is never closed."
      ragged: "Line {line}: the number of cells is {found}, not {expected}. Mend or remove that row."
      no_label: "Line {line}: the label is missing. Fill it in, or remove that row."
      third_label: "Line {line}: the label “{value}” is a third class, beside “{first}” and “{second}”. Mend that row, or choose another column."
      no_score: "Line {line}: the score “{value}” is not a number. Mend or remove that row."
      huge: "Line {line}: the score “{value}” is too large. Rescale the scores."
      mixed: "Line {line}: the score “{value}” is not written like “{other}” above it. Write all scores the same way."
      thousands: "Line {line}: the score “{value}” may have decimals or thousands. Save the scores without a thousands separator, or with another number of decimals."
      no_split: "Line {line}: the split is missing. Fill it in, or choose no split."
      odd_split: "Line {line}: the split “{value}” is not train, validation or test. Mend that row, or choose no split."
      only_train: No row is for validation or test. Choose no split to use them all.
      one_class: "Every label is “{value}”. A threshold needs rows of both classes."
      one_class_in: "The {split} rows are all of one class. Choose no split to use all rows together."
      validation: validation
      test: test
  script:
    precision: precision
    recall: recall
    flagged: the share flagged
    few: "* Fewer than 30 {items} are flagged, so this precision is unreliable."
    sentence:
      every: "every {base}"
      many: "Of {base}, {count} are flagged: {tp} and {fp}."
      one: "Of {base}, {count} is flagged: {tp} and {fp}."
      none: Of {base}, none is flagged.
      missed: That misses {fn}.
      rarely: That misses under {fn}.
      caught: That misses no {positives}.
    implied:
      miss: This threshold implies that a miss costs {raw}× as much as a false alarm ({platt}× with calibrated scores).
      alarm: This threshold implies that a false alarm costs {raw}× as much as a miss ({platt}× with calibrated scores).
      miss_raw: If scores are true probabilities, this threshold implies that a miss costs {raw}× as much as a false alarm.
      alarm_raw: If scores are true probabilities, this threshold implies that a false alarm costs {raw}× as much as a miss.
      lowest: A threshold of zero implies that false alarms cost nothing.
      highest: A threshold of one implies that misses cost nothing.
    unscaled: These scores are not probabilities, so they have no calibration and imply no cost ratio.
    notice:
      observed: "Measured on {split}{title}. The small ranges are 95% Wilson intervals."
      weighted: "Weighted, on {split}{title}. The small ranges are 95% intervals for sampling weights."
      thin: On {split}, this floor is met by only {count}. Do not trust it.
      missed: "On {split}, the limit of {limit} is missed: {metric} is {result}."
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
      roc_point: Recall is {recall} at a false-positive rate of {fpr}.
      pr_point: Precision is {precision} at a recall of {recall}.
      ungrouped: Calibration is measured on all groups together. Choose all groups to see it.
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
      log: log-odds axis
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
    review: Scores from {low} to {high} go to review, which takes {share} of all {items}.
    total: On {split}, errors cost {cost} in all.
    unloaded: This part could not load. Reload the page to try again.
    slider: "{threshold}: precision {precision}, recall {recall}"
    invalid: Type a number from {low} to {high}.
    decision:
      ranged: "{value} (95% interval: {range})"
      basis: "Costs: {costs}; errors cost {cost} per 1,000 {items}. Prevalence: {prevalence}."
      weighted: Counts are weighted.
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
      cost_fp: cost_of_false_alarm
      cost_fn: cost_of_miss
      prevalence: prevalence
      f1_low: f1_95_low
      f1_high: f1_95_high
      flagged_low: share_flagged_95_low
      flagged_high: share_flagged_95_high
      precision_low: precision_95_low
      precision_high: precision_95_high
      recall_low: recall_95_low
      recall_high: recall_95_high
