def compute(article):
    article.value("recall", 0.601)
