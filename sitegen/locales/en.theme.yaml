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
