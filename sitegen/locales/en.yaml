language:
  tag: en
  name: English
values:
  "true": "yes"
  "false": "no"
