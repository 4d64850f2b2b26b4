# The words of a decision report, in Markdown; those under `summary` are plain text.
report:
  title: Decision report
  and: " and "
  caught_in_review: Positives found in review count as caught.
  single: This is for one threshold, with no review.
  summary:
    flag:
      high: Flag a case when “{score}” is {threshold} or more.
      low: Flag a case when “{score}” is {threshold} or less.
    given:
      high: What happens if a case is flagged when “{score}” is {threshold} or more.
      low: What happens if a case is flagged when “{score}” is {threshold} or less.
    band:
      high: Flag a case when “{score}” is {flag} or more. Below that, review it from {review}. Pass the rest.
      low: Flag a case when “{score}” is {flag} or less. Above that, review it up to {review}. Pass the rest.
    review_only:
      high: Review a case when “{score}” is {review} or more, and pass the rest. Flag none unseen.
      low: Review a case when “{score}” is {review} or less, and pass the rest. Flag none unseen.
    none: "Flag no case: no threshold on “{score}” does better."
  decision:
    effect: This flags **{share_flagged}** of cases and catches **{recall}** of the positives. Of those flagged, {precision} are positive, against {prevalence} of all cases.
    no_effect: This flags none of the cases, and so catches no positive. Positives are {prevalence} of all cases.
    band: This flags **{flagged}** of cases and sends **{reviewed}** to review. Together they catch **{recall}** of the positives.
    review_only: This sends **{reviewed}** of cases to review, and catches **{recall}** of the positives.
    cost: Errors then cost **{total}** over {cases} cases.
    band_cost: Errors and reviews then cost **{total}** over {cases} cases.
    moved: "**The figures below are for scores cut at {cuts},** the nearest that can be shown. The exact ones would tell of too few cases to keep them private. The rule as stated acts on about {share} of cases."
    stated_cost: It costs about {total} in all.
    rough_half: The customary threshold of 0.5 would cost about {total} in all.
    review: A review costs {cost}.
    cap: At most {cap} of cases may be reviewed.
    no_review: On those terms, no review pays.
    over_cap: The reviews exceed the cap of {cap}, which held on the validation cases.
    in_sample: These cases also chose the threshold, which tends to flatter it.
    expect: Judged on cases that took no part in choosing, the rule flags {flagged} and catches {recall} of the positives.
    less_than_none: That saves **{amount}** against flagging nobody.
    more_than_none: That is **{amount} more** than flagging nobody.
    less_than_half: The customary threshold of 0.5 would cost {amount} more.
    more_than_half: The customary threshold of 0.5 would cost {amount} less.
    better: "**“{rival}” does better** than “{current}”, on which these figures rest."
    worse: “{rival}” does worse than “{current}”.
    unclear: The data do not show whether “{rival}” does better than “{current}”.
    even: No group of “{by}” fares differently by more than chance.
    uneven: "**Results differ by “{by}”:** see {groups}."
    widely_uneven: "**Results differ by “{by}”,** by more than chance."
    source: Computed on {today} from “{file}”, {rows} rows, saved on {saved}. A case is *positive* when “{label}” is “{positive}”; to *flag* it is to act as if it were.
    piped: Computed on {today} from {rows} rows of standard input. A case is *positive* when “{label}” is “{positive}”; to *flag* it is to act as if it were.
  rows:
    test: These are the test cases.
    validation: These are the validation cases.
    weighted: Counts and shares are weighted.
  columns:
    action: Action
    positives: Positive
    negatives: Negative
    total: Total
    policy: Policy
    cost: Cost
    difference: Difference
    group: Group
    model: Model
    measure: Measure
    threshold: Threshold
    recall: Positives caught
    precision: Flags right
    fpr: Negatives flagged
    share_flagged: Cases flagged
    share_reviewed: Cases reviewed
    auc: AUC
    gain: Gain
    test: Test
    validation: Validation
    cross_validated: Cross-validated
    in_sample: In-sample
    result: Result
  outcomes:
    title: What it gets right and wrong
    counts: "A *false alarm* flags a negative case, and a *miss* lets a positive one pass. In {rows} cases, the threshold catches {tp} of the positives and misses {fn}, and it flags {fp} of the negatives (@tbl-outcomes)."
    band: "A *false alarm* flags a negative case, and a *miss* lets a positive one pass. A reviewed case is taken to be decided rightly. @tbl-outcomes shows where the {rows} cases go."
    half: A threshold of 0.5 would flag {flagged} of cases and catch {recall} of the positives.
    flagged: Flagged
    reviewed: Reviewed
    passed: Passed
    table: The cases, by what is done with them and what they turned out to be.
    overlap: Wherever the two classes overlap in @fig-scores, no threshold can part them. Given one positive and one negative case, the score tells which is which {auc} of the time (the ROC AUC); a coin would do so half the time.
    figure:
      caption: The scores of each class, and where the decision cuts them.
      alt: Histograms of the scores of positive and of negative cases, with the decision marked.
  costs:
    title: What it costs
    text: "The policy in bold in @tbl-costs costs {each} a case. Allowing for the luck of the sample, the total to expect over this many cases is {low} to {high} (a 95% interval)."
    cross_validated: These cases also chose it; cross-validated, the total is about {total}.
    per_row: A threshold for each case is set by its own costs, so that a case with more at stake is flagged sooner. It heeds no limit.
    uncalibrated: A threshold for each case may save more, but needs calibrated probabilities.
    limits: A policy that breaks the rule’s limits was not chosen, however cheap.
    table: What each policy would have cost over these {rows} cases, and how much more than the one in bold, with a 95% interval.
    policy:
      band: Pass, review or flag
      one: One threshold, at {threshold}
      half: One threshold, at 0.5
      none: Flag nobody
      all: Flag everybody
      per_row: A threshold for each case
  groups:
    title: Group by group
    one: At the threshold of {threshold}
    band: With the review band
    even: "{policy}, no group of “{by}” differs from the rest by more than chance explains. Small groups can hide real differences, so see the intervals in @tbl-groups."
    uneven: "{policy}, some groups of “{by}” differ from the rest by more than chance explains. The widest gaps:"
    gap:
      recall: "{group}: {own} of the positives are caught, against {others} elsewhere."
      precision: "{group}: {own} of the flags are right, against {others} elsewhere."
      fpr: "{group}: {own} of the negatives are flagged, against {others} elsewhere."
      share_flagged: "{group}: {own} of the cases are flagged, against {others} elsewhere."
      share_reviewed: "{group}: {own} of the cases are reviewed, against {others} elsewhere."
    meaning: A gap does not tell its cause. A group with more positives is rightly flagged more often; one whose negatives are flagged more often bears more of the errors.
    table: Each group with its number of cases, and each figure with its 95% interval. Bold ones differ from the rest by more than chance.
    pooled: “Others” pools groups with too few cases to show apart.
    others: Others
    withheld: The groups of “{by}” are not shown, since they have too few cases to keep them private.
  models:
    title: Which model
    table: Each model at its own threshold, chosen by the same rule.
    with_review: Each model with its own review band, chosen by the same rule.
    moved: To keep cases private, some thresholds here are the nearest that can be shown.
  certainty:
    title: How sure the figures are
    folds: "With no other cases to judge it on, the rule was *cross-validated*: the cases were dealt into five parts, and each was judged at the threshold chosen on the other four. The interval spans both results, and a wide gap between the two columns means that the choice is unsteady."
    table: What the threshold of {threshold} achieves. The 95% interval under a figure shows how far it may be off through the luck of the sample alone.
  alternatives:
    title: The alternatives
    text: A threshold that flags more cases can only add catches and false alarms. @fig-tradeoff and @tbl-alternatives show the trade.
    cost:
      caption: The cost per case at each threshold, on the cases that chose it.
      alt: A curve of the cost per case against the threshold, with this report’s marked.
    metrics:
      caption: Flags right (precision), positives caught (recall) and their balance (F1) at each threshold.
      alt: Curves of precision, recall and F1 against the threshold, with this report’s marked.
    table: Other thresholds, with this report’s in bold.
    gain: The *gain* is the number of positives caught for each extra false alarm on stepping from the row above, smoothed; a dash means that the step adds no false alarm. A step pays while its gain exceeds the cost of a false alarm divided by the cost of a miss.
  explorer:
    title: Any other threshold
    caption: The outcome at each threshold.
    no_review: Its counts and costs are those of one threshold, with no review.
  calibration:
    title: Are the scores probabilities?
    fair: As far as these cases show, yes.
    poor: "**No:** they are poorly calibrated."
    text: A score is *calibrated* when it matches the share of such cases that turn out positive. The counts in this report hold either way, since they depend only on the order of the scores.
    ranks: "No: they do not all lie between zero and one. They rank the cases, which is all that this report asks of them."
    figure:
      caption: The observed share of positives in each band of scores, with its 95% interval. Calibrated scores follow the dotted line.
      alt: The observed share of positives against the mean score, in bands of score.
  sign-off:
    title: Before signing off
    capacity: Confirm that there is capacity to act on about {share} of cases.
    cases: Confirm that the model was not trained on these cases, and that future ones will be like them. If positives become rarer than {prevalence}, fewer of the flags will be right.
    model: Keep the threshold with this version of the model, and choose again whenever the model is retrained.
