language:
  tag: pt-BR
  name: Português
values:
  "true": sim
  "false": não
