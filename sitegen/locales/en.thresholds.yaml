plots:
  threshold: threshold τ
  score: score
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
