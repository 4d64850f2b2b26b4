def compute(article):
    article.data("amounts", [1200, 300])
