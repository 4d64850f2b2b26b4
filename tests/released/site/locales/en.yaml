site:
  all_articles: Every note
