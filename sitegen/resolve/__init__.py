"""The resolve stage: where a page's links and images lead."""
