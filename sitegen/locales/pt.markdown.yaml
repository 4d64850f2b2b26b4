reference:
  equation: "Equação\u00a0{number}"
  figure: "Figura\u00a0{number}"
  table: "Tabela\u00a0{number}"
  section: "§{number}"
  other_language: "em {language}"
caption:
  figure: "Figura {number}."
  table: "Tabela {number}."
  unnamed_table: Tabela
callout:
  note: Nota
  tip: Dica
  warning: Atenção
  important: Importante
  caution: Cuidado
footnotes:
  title: Notas de rodapé
  back: "Voltar à chamada da nota {number}"
citations:
  title: Referências
  and: "{first} e {last}"
  et_al: "{names} et al."
  editors: "{names} (org.)"
  no_date: s.d.
  in: "Em {work}"
  edition: "{number}.ª ed."
  kinds:
    phdthesis: Tese de doutorado
    mastersthesis: Dissertação de mestrado
    techreport: Relatório técnico
comparison:
  numbers:
    "0": zero
    "1": um uma primeiro primeira único única
    "2": dois duas segundo segunda ambos ambas dobro
    "3": três terceiro terceira triplo
    "4": quatro quarto quarta
    "5": cinco quinto quinta
    "6": seis sexto sexta
    "7": sete sétimo sétima
    "8": oito oitavo oitava
    "9": nove nono nona
    "10": dez décimo décima
    "11": onze
    "12": doze dúzia
    "13": treze
    "14": catorze quatorze
    "15": quinze
    "16": dezesseis
    "17": dezessete xvii
    "18": dezoito xviii
    "19": dezenove xix
    "20": vinte xx
    "21": xxi
    "30": trinta
    "40": quarenta
    "50": cinquenta metade
    "60": sessenta
    "70": setenta
    "80": oitenta
    "90": noventa
    "100": cem cento
    "200": duzentos duzentas
    "300": trezentos trezentas
    "400": quatrocentos quatrocentas
    "500": quinhentos quinhentas
    "600": seiscentos seiscentas
    "700": setecentos setecentas
    "800": oitocentos oitocentas
    "900": novecentos novecentas
    "1000": mil
    "1000000": milhão
  also:
    "0.5": meio meia metade
    "1": i
    "2": ii bidimensional
    "3": iii tridimensional
    "25": quarto
  in_formulas:
    words: sim não nao bom mau fim dia ano mês mes
  scales:
    "1000": mil k
    "1000000": milhão milhões mi M
    "1000000000": bilhão bilhões bi B
  # Names in formulas, each with its English form.
  terms:
    VP: TP
    VN: TN
    sen: sin
    tg: tan
    senh: sinh
    tgh: tanh
