"""The comparison of translations. A pair is `English ¦ Portuguese`, and ⏎ is a line break."""

import pytest

from sitegen.check.translations import compare
from sites import article

HONEST = r"""
$\text{cost} = 2x$ ¦ $\text{custo} = 2x$
6,000 clients and 60.1% ¦ 60,1% de 6.000 clientes
6,000 ¦ 6 mil
1.5 million ¦ 1,5 milhão
$1.5M ¦ US$ 1,5 milhão
$5bn ¦ US$ 5 bilhões
three models, 10 folds ¦ 3 modelos, dez partições
the 1990s ¦ os anos 1990
the 1990s ¦ os anos 90
the 95th percentile, 2nd ¦ o 95º percentil, 2.º
March 1, 2026 ¦ 1º de março de 2026
on 2026-03-01 ¦ em 01/03/2026
on March 15, 2026 ¦ em 15/03/2026
21st century ¦ século XXI
twenty-five cases ¦ 25 casos
two hundred cases ¦ 200 casos
200 cases ¦ duzentos casos
25 cases ¦ vinte e cinco casos
0.50 and .24 ¦ 0,5 e 0,24
Python 3.11, version 1.2.3 ¦ Python 3.11, versão 1.2.3
$[0, 1]$ and [0, 1] ¦ $[0; 1]$ e [0,1]
$[0.2, 0.3]$ ¦ $[0{,}2; 0{,}3]$
$\tau = 0.24$ ¦ $\tau = 0,24$
$\tau = 0.5$ ¦ $\tau = 0{,}50$
$n = 6{,}000$ ¦ $n = 6.000$
$n = 6\,000$ ¦ $n = 6000$
$\frac{TP}{TP+FP}$ ¦ $\frac{VP}{VP+FP}$
$\mathrm{TPR} - \mathrm{FPR}$ ¦ $\mathrm{TVP} - \mathrm{TFP}$
$TPR - FPR$ ¦ $TVP - TFP$
$c_{\text{miss}}$ and $c_{miss}$ ¦ $c_{\text{perda}}$ e $c_{perda}$
$x \geq y$, $\frac12$ ¦ $x\ge y$, $\dfrac{1}{2}$
$\left(x\right)$ ¦ \((x)\)
$$a=b.$$ ¦ $$a = b,$$
$\tau$ rises; $\tau$ falls ¦ $\tau$ sobe; ele cai
@joao says ¦ diz-se [@joao]
[@joao, p. 3] ¦ [@joao, p. 3]
10–20% ¦ de 10% a 20%
10-20 ¦ 10 a 20
F1 and top-5 ¦ F1 e os 5 primeiros
5-fold ¦ 5 partições
-0.5 ¦ −0,5
1 in 5 ¦ um em cada cinco
50% ¦ metade
100% ¦ 100 %
10 percent ¦ 10%
5 percentage points ¦ 5 p.p.
<https://a.org/2020/1> [a](https://en.wikipedia.org/1) ¦ <https://a.org/2021/2> [a](https://pt.wikipedia.org/2)
see https://a.org/en/2020 ¦ veja https://a.org/pt/2021
![A](f.en.png){#fig-a} ¦ ![B](f.pt.png){#fig-b}
{{ tau | percent(1) }} ¦ {{tau|percent( 1 )}}
$\val{tau}$ ¦ {{ tau }}
$\sin x$ ¦ $\sen x$
$\text{TP}$ of 5 ¦ $\text{VP}$ de 5
$1 \text{ if } x, 0 \text{ otherwise}$ ¦ $1 \text{ se } x, 0 \text{ caso contrário}$
NT\$ 30,000 ¦ NT\$ 30.000
30k ¦ 30 mil
1e-3 ¦ 1e-3
$95\%$ ¦ 95%
3:1 ¦ 3 para 1
COVID-19 ¦ covid-19
at 3 pm ¦ às 15h
a billion ¦ 1 bilhão
$x, \text{ where } y$ ¦ $x \text{, em que } y$
at 3 pm ¦ às 3 da tarde
at 3:30 p.m., 12 am ¦ às 15h30, 0h
at 15:30 and 9:00 ¦ às 15h30 e 9h
1:100 and 1:10.5 ¦ 1 para 100 e 1 para 10,5
a quarter, 0.5 ¦ 25%, meio
Q1 2026 in 3D ¦ 1º trimestre de 2026, tridimensional
1/2 of them ¦ metade deles
1/2, 1/4 and a third ¦ 50%, um quarto e 1/3
1/2 ¦ 1/2
$\tau=0.24$ and $\tau$ ¦ $\tau$ = 0,24 e $\tau$
$p < 0.05$, $r = -1.5$ ¦ $p$ < 0,05, $r$ = -1,5
$\tau$ = 0.24 ¦ $\tau$ vale 0,24
5 per cent, five percent, **7**% ¦ 5%, 5 por cento, 7%
10, 20 or 30% ¦ 10%, 20% ou 30%
|a|b|⏎|-|-|⏎|two|0.5| ¦ |a|b|⏎|-|-|⏎|2|0,5|
type II error ¦ erro do tipo 2
2005-06 ¦ 2005-2006
2005-06-15 ¦ 15/6/2005
p < 0.05, n >= 30 ¦ p menor que 0,05, n ≥ 30
<b>5</b> is < 5 ¦ 5 é < 5
$p < .05$ ¦ $p < 0,05$
$x = 1.500$, $y=1.0$ ¦ $x = 1,5$, $y=1$
$n = 1,500$ ¦ $n = 1.500$
$z = 1.96$ ¦ $z = 1.96$
$\mathrm{Beta}(2,100)$ ¦ $\mathrm{Beta}(2; 100)$
$f(0.50)$, $\mathrm{Bin}(10,0.5)$ ¦ $f(0,50)$, $\mathrm{Bin}(10; 0,5)$
$x_{new}$, $P(yes)$, $x_{in}$ ¦ $x_{novo}$, $P(sim)$, $x_{in}$
the $i^{th}$ and $k^\text{th}$ ¦ o $i$-ésimo e o $k$-ésimo
$c = \$5$ ¦ $c = \text{R\$ }5$
$$a$$ {#eq-cost}⏎@eq-cost ¦ $$a$$ {#eq-custo}⏎\eqref{eq-custo}
$$a$$ {#eq-a}⏎see @eq-a ¦ $$a$$ {#eq-a}⏎veja acima
## A {#sec-a}⏎@sec-a ¦ ## B <!-- differs -->⏎## A {#sec-a}⏎@sec-a
"""
DIFFERENT = r"""
$x \ge y$ ¦ $x > y$
60.1% ¦ 61,0%
6,000 ¦ 6,000
0.24 ¦ 0,42
5 million ¦ 5 bilhões
-3.5 ¦ 3,5
three models ¦ 4 modelos
3 models ¦ 4 modelos
3 models ¦ quatro modelos
{{ tau }} ¦ {{ recall }}
{{ tau | fixed(1) }} ¦ {{ tau | fixed(2) }}
{{ tau }} ¦ 0,24
[@joao] ¦ [@elkan2001]
[@joao; @elkan2001] ¦ [@joao]
[@joao, p. 30] ¦ [@joao, p. 31]
![A](a.png) ¦ ![A](b.png)
## A⏎## B ¦ ## A⏎### B
## A⏎## B ¦ ## A
$\frac{a}{b}$ ¦ $\frac{b}{a}$
$c_{FP}/c_{FN}$ ¦ $c_{FN}/c_{FP}$
$\frac{TP}{TP+FP}$ ¦ $\frac{VP}{VP+FN}$
$\mathrm{TP}+\mathrm{FP}$ ¦ $\mathrm{VP}+\mathrm{FN}$
$\min_x f$ ¦ $\max_x f$
$x^2$ ¦ $x_2$
$\hat p$ ¦ $\bar p$
$\alpha$ ¦ $\beta$
$\mathbf{x}+1$ ¦ $x+1$
$\operatorname{Var}(X)$ ¦ $\operatorname{Cov}(X)$
$\tau=0.24$ ¦ $\tau=0{,}25$
$$a=b$$ {#eq-a} ¦ $$a=b$$
|a|⏎|-|⏎|10|⏎|20| ¦ |a|⏎|-|⏎|10|⏎|30|
<div>12 cats</div> ¦ <div>13 gatos</div>
$\sqrt{a+b}$ ¦ $\sqrt{a}+b$
$\frac{ab}{c}$ ¦ $\frac{a}{bc}$
$x^{ab}$ ¦ $x^{a}b$
$x = 1.500$ ¦ $x = 1500$
$n = 1.500$ ¦ $n = 1.500$
$n = 1{,}500$ ¦ $n = 1{,}500$
$N(0,10)$ ¦ $N(0,100)$
$x_{ijk}$ ¦ $x_{ijl}$
$\sinh x$ ¦ $\cosh x$
$a = \val{tau}$, $b = \val{n}$ ¦ $a = \val{n}$, $b = \val{tau}$
5% ¦ 5
5 points ¦ 5%
$5\%$ ¦ 5
1/3 ¦ metade
$\tau=0.24$ ¦ $\tau$ = 0,25
$\tau=0.24$ ¦ $\tau$ > 0,24
|a|b|⏎|-|-|⏎|10|20| ¦ |a|b|⏎|-|-|⏎|20|10|
|a|⏎|-|⏎|1|⏎|2| ¦ |a|⏎|-|⏎|2|⏎|1|
|a|b|⏎|-|-|⏎|{{ tau }}|{{ n }}| ¦ |a|b|⏎|-|-|⏎|{{ n }}|{{ tau }}|
3 pm ¦ 16h
3:30 pm ¦ 15h45
p < 0.05 ¦ p > 0,05
n ≥ 30 ¦ n > 30
$$a$$ {#eq-a}⏎$$b$$ {#eq-b}⏎@eq-a ¦ $$a$$ {#eq-a}⏎$$b$$ {#eq-b}⏎@eq-b
![a](a.png){#fig-a}⏎![b](b.png){#fig-b}⏎@fig-a ¦ ![a](a.png){#fig-x}⏎![b](b.png){#fig-y}⏎@fig-y
"""


@pytest.fixture
def differences(parse):
    def run(english, portuguese):
        first, second = parse(english, "en", marks=True), parse(portuguese, "pt", marks=True)
        assert not first.faults + second.faults
        return [str(fault) for fault in compare("en.md", first.marks, "pt.md", second.marks)]

    return run


@pytest.mark.parametrize("pair", HONEST.strip().splitlines())
def test_an_honest_translation_raises_no_alarm(differences, pair):
    assert differences(*pair.replace("⏎", "\n").split(" ¦ ")) == []


@pytest.mark.parametrize("pair", DIFFERENT.strip().splitlines())
def test_a_real_difference_names_both_files(differences, pair):
    found = differences(*pair.replace("⏎", "\n").split(" ¦ "))
    assert found
    assert all("en.md:" in message and "pt.md:" in message for message in found)


def test_each_difference_names_its_own_two_lines(differences):
    english = "## A\n\nFlag if $s \\ge t$.\nRecall is 60.1% of 6,000.\n\n## B\n\n$a+b$ and 12."
    portuguese = "## A\n\nDe 6.000,\n\nacha 61,0%.\n\nMarque se $s > t$.\n\n## B\n\n12 e $a+b$."
    number, formula = differences(english, portuguese)
    assert number.startswith("pt.md:5: this number differs: '61,0%' here, '60.1%' at en.md:4;")
    assert formula.startswith("pt.md:7: this formula differs: 's > t' here, 's \\ge t' at en.md:3;")


def test_a_long_formula_is_shown_where_it_differs(differences):
    start = "a + " * 100
    (found,) = differences(f"${start}x$", f"${start}y$")
    assert "a + y' here" in found
    assert "a + x' at" in found


def test_a_missing_section_is_one_difference(differences):
    english = "## A\n\n11\n\n## B\n\n22 $x+y$\n\n## C\n\n33"
    (found,) = differences(english, "## A\n\n11\n\n## C\n\n33")
    assert found.startswith("en.md:5: the section '## B' has no counterpart near pt.md:5;")


@pytest.mark.parametrize(
    "portuguese",
    [
        "Custa R$ 55. <!-- differs -->",
        "<!-- differs: outra moeda -->\nCusta\nR$ 55.",
        "<!-- differs -->\n\nCusta R$ 55.",
        "Custa 10.\n\n## Só no Brasil <!-- differs -->\n\nSão 27 estados.\n\n$a+b$",
    ],
)
def test_a_marker_on_one_side_excuses_a_difference(differences, parse, portuguese):
    assert differences("It costs $10.", portuguese) == []
    assert differences("It costs $10.", portuguese.replace("differs", "note")) != []
    assert "differs" not in parse(portuguese, "pt").html


def test_a_marker_excuses_only_its_own_block(differences):
    (found,) = differences("It costs 10.\n\nOf 70.", "<!-- differs -->\nCusta 55.\n\nDe 80.")
    assert found.startswith("pt.md:4: this number differs: '80' here, '70' at en.md:3;")


@pytest.mark.slow
def test_a_difference_fails_check_and_a_strict_build_only(make_site):
    site = make_site(
        {
            "content/a/index.en.md": article("$s \\ge t$", title="Of 12 models"),
            "content/a/index.pt.md": article("\n$s > t$", title="De 13 modelos"),
        }
    )
    for output in site.faults("check"), site.faults("build", "--strict"):
        assert "content/a/index.pt.md:5: this formula differs" in output
        assert "content/a/index.en.md:4" in output
        assert "content/a/index.pt.md:2: this number differs" in output
    assert not site.out.exists()
    site.build()
