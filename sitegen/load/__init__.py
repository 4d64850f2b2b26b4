"""The load stage: settings, the list of articles, and their front matter."""
