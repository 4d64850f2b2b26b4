# The words of `sitegen threshold`, kept apart so that a site's build never reads them.
decision:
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
    third_class: the label {value} is a third class, after {others}; labels must have exactly two values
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
