reference:
  equation: "Equation\u00a0{number}"
  figure: "Figure\u00a0{number}"
  table: "Table\u00a0{number}"
  section: "§{number}"
  other_language: "in {language}"
caption:
  figure: "Figure {number}."
  table: "Table {number}."
  unnamed_table: Table
callout:
  note: Note
  tip: Tip
  warning: Warning
  important: Important
  caution: Caution
footnotes:
  title: Footnotes
  back: "Back to where footnote {number} is cited"
citations:
  title: References
  and: "{first} and {last}"
  et_al: "{names} et al."
  editors: "{names} (ed.)"
  no_date: n.d.
  in: "In {work}"
  edition: "Edition {number}"
  kinds:
    phdthesis: PhD thesis
    mastersthesis: Master’s thesis
    techreport: Technical report
# What `sitegen check` accepts as the same in a translation. Words for one number are parted by spaces.
comparison:
  numbers:
    "0": zero
    "1": one first once single
    "2": two second twice both double
    "3": three third triple
    "4": four fourth
    "5": five fifth
    "6": six sixth
    "7": seven seventh
    "8": eight eighth
    "9": nine ninth
    "10": ten tenth
    "11": eleven
    "12": twelve dozen
    "13": thirteen
    "14": fourteen
    "15": fifteen
    "16": sixteen
    "17": seventeen
    "18": eighteen
    "19": nineteen
    "20": twenty
    "30": thirty
    "40": forty
    "50": fifty half
    "60": sixty
    "70": seventy
    "80": eighty
    "90": ninety
    "100": hundred
    "1000": thousand
    "1000000": million
  # A second value that a word can stand for.
  also:
    "0.5": half
    "1": i
    "2": ii
    "3": iii
    "25": quarter
  # Words short enough to pass for a product of letters, and the ending in i^{th}.
  in_formulas:
    words: new old yes no low bad out in up win big raw hit fit end day age sex
    ordinals: th
  scales:
    "1000": thousand k
    "1000000": million millions M
    "1000000000": billion billions bn B
