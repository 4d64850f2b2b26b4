# Figures of the experiment that this site replicates. None of them is ours.
# Igor Millis, "A threshold is a decision" and its follow-up on calibration;
# https://github.com/Igor-Millis/credit-default-api, notebooks 09 and 010.

threshold: 0.24 # best validation F1 on a grid of 0.01
threshold_interval: [0.22, 0.33] # bootstrap, 95%
calibrated_cost_ratios: [2.7, 3.2] # the range of c_FN/c_FP at 0.24, through Platt and isotonic maps

validation:
  f1: 0.5405
  roc_auc: 0.7833

# The model was refitted on the training and validation rows before it scored the test set.
test:
  positives: 1327
  negatives: 4673
  roc_auc: 0.7770
  average_precision: 0.5518
  ece: 0.0076 # 10 bins of equal width
  at_threshold: { tp: 797, fp: 830, fn: 530, tn: 3843 }
  points:
    - { threshold: 0.10, tp: 1208, fp: 3095 }
    - { threshold: 0.15, tp: 1034, fp: 1908 }
    - { threshold: 0.20, tp: 871, fp: 1135 }
    - { threshold: 0.25, tp: 787, fp: 779 }
    - { threshold: 0.30, tp: 716, fp: 616 }
    - { threshold: 0.35, tp: 639, fp: 467 }
    - { threshold: 0.40, tp: 574, fp: 364 }
    - { threshold: 0.45, tp: 515, fp: 296 }
    - { threshold: 0.50, tp: 472, fp: 241 }
    - { threshold: 0.55, tp: 434, fp: 203 }
    - { threshold: 0.60, tp: 385, fp: 170 }
    - { threshold: 0.65, tp: 322, fp: 124 }
    - { threshold: 0.70, tp: 237, fp: 78 }
    - { threshold: 0.75, tp: 151, fp: 35 }
    - { threshold: 0.80, tp: 67, fp: 11 }
    - { threshold: 0.85, tp: 17, fp: 4 }
    - { threshold: 0.90, tp: 2, fp: 0 }
