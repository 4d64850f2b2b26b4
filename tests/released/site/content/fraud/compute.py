from sitegen.thresholds import explorer_payload, read_scores


def compute(article):
    scores = read_scores(article.path("scores.csv"), label="fraud", score="score", split="split")
    article.data("explorer", explorer_payload(scores))
